#include "files/foreign/json_walk.hpp"

#include <nlohmann/json.hpp>

namespace scree {
namespace {

class JsonWalker final : public nlohmann::json::json_sax_t {
public:
    using Visit = std::function<void(std::span<const JsonStep>, const JsonValue&)>;

    JsonWalker(const Import& import, const Visit& visit) : import_(import), visit_(visit) {}

    bool null() override { return take(nullptr); }
    bool boolean(bool flag) override { return take(flag); }
    bool number_integer(number_integer_t number) override { return take(static_cast<double>(number)); }
    bool number_unsigned(number_unsigned_t number) override { return take(static_cast<double>(number)); }
    bool number_float(number_float_t number, const string_t& /*text*/) override { return take(number); }
    bool string(string_t& text) override { return take(std::string_view(text)); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool start_object(std::size_t /*count*/) override { return enter({}); }
    bool start_array(std::size_t /*count*/) override { return enter({.index = 0}); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool key(string_t& name) override {
        path_.back().key = name;
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& /*error*/) override {
        return false;
    }

private:
    bool take(const JsonValue& value) {
        visit_(path_, value);
        if (!path_.empty() && path_.back().index >= 0) ++path_.back().index;
        return true;
    }

    bool enter(JsonStep step) {
        constexpr std::size_t deepest = 64;
        if (path_.size() == deepest) import_.refuse("it is nested too deeply");
        path_.push_back(std::move(step));
        return true;
    }

    bool leave() {
        path_.pop_back();
        return take(JsonEnd{});
    }

    const Import& import_;
    const Visit& visit_;
    std::vector<JsonStep> path_;
};

}  // namespace

void walk_json(std::string_view text, const Import& import,
               const std::function<void(std::span<const JsonStep>, const JsonValue&)>& visit) {
    JsonWalker walker(import, visit);
    if (!nlohmann::json::sax_parse(text, &walker)) import.refuse("it is damaged or cut short");
}

}  // namespace scree

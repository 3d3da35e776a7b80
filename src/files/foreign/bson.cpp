#include "files/foreign/bson.hpp"

namespace scree {
namespace {

enum BsonType : std::uint8_t {
    bson_end = 0,
    bson_real = 1,
    bson_text = 2,
    bson_document = 3,
    bson_array = 4,
    bson_binary = 5,
    bson_flag = 8,
    bson_date = 9,
    bson_null = 10,
    bson_int32 = 16,
    bson_int64 = 18
};

}  // namespace

Bson Bson::parse(std::string_view document, const Import& import) {
    constexpr std::size_t deepest = 64;
    constexpr int most_values = 100'000;
    ByteCursor in(document, import);
    in.take(4);
    Bson root;
    std::vector<Bson*> open{&root};
    for (int values = 0; !open.empty() && !in.empty(); ++values) {
        if (open.size() > deepest || values > most_values) import.refuse("it has too many parts");
        const std::uint32_t type = in.number(1);
        if (type == bson_end) {
            open.pop_back();
            continue;
        }
        Bson& value = open.back()->children.emplace_back(Bson{in.until_zero()});
        switch (type) {
            case bson_real:
            case bson_date:
            case bson_int64: in.take(8); break;
            case bson_text: value.bytes = in.take(in.number(4)); break;
            case bson_binary: value.bytes = in.take(std::size_t{in.number(4)} + 1).substr(1); break;
            case bson_flag: value.number = static_cast<std::int32_t>(in.number(1)); break;
            case bson_int32: value.number = static_cast<std::int32_t>(in.number(4)); break;
            case bson_null: break;
            case bson_document:
            case bson_array:
                in.take(4);
                open.push_back(&value);
                break;
            default: import.refuse("a part of it is of no known kind");
        }
    }
    return root;
}

const Bson& Bson::operator[](std::string_view wanted) const {
    static const Bson none;
    const auto found = std::ranges::find(children, wanted, &Bson::key);
    return found == children.end() ? none : *found;
}

}  // namespace scree

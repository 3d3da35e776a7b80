#include <fmt/format.h>
#include <fmt/ranges.h>

#include "files/text/text.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/world/material_keys.hpp"

namespace scree {

namespace {

std::string written(bool flag) {
    return flag ? "true" : "false";
}
std::string written(int number) {
    return std::to_string(number);
}
std::string written(double number) {
    return fmt::format("{}", number);
}
std::string written(Heat heat) {
    return written(to_celsius(heat));
}
std::string written(const std::optional<Heat>& heat) {
    return heat ? written(*heat) : written(false);
}
std::string written(const std::string& text) {
    return in_quotes(text);
}
std::string written(Behavior behavior) {
    return in_quotes(name_of(behavior));
}
std::string written(Pattern pattern) {
    return in_quotes(pattern_names[static_cast<std::size_t>(pattern)]);
}
std::string written(const MaterialRef& each) {
    return each.named() ? in_quotes(each.name) : written(false);
}
std::string written(const Selector& each) {
    return each.named() ? in_quotes(each.name) : written(false);
}
std::string written(Color color) {
    return fmt::format("\"#{:02x}{:02x}{:02x}\"", color.red, color.green, color.blue);
}

/// With the fewest digits that read back as the same chance.
std::string written(Chance chance) {
    double scale = 10;
    const auto rounded = [&] { return std::ceil(chance.parts() * scale / Chance::certain) / scale; };
    while (Chance(rounded()).parts() != chance.parts() && scale < 1e12) scale *= 10;
    return written(rounded());
}

std::string written(const Products& products) {
    std::vector<std::string> shares;
    double left = 1;
    for (const Products::Share& share : products.shares) {
        const bool takes_rest = share.chance.parts() == Chance::certain;
        if (takes_rest && shares.empty()) return written(share.material);
        const std::string amount = takes_rest ? written(std::max(left, 0.0)) : written(share.chance);
        shares.push_back(fmt::format(" {} = {}", in_quotes(share.material.name), amount));
        left -= share.chance.probability();
    }
    return fmt::format("{{{} }}", fmt::join(shares, ","));
}

template <std::ranges::range List>
std::string written(const List& list) {
    std::vector<std::string> items;
    items.reserve(list.size());
    for (const auto& item : list) items.push_back(written(item));
    return fmt::format("[{}]", fmt::join(items, ", "));
}

/// Every key is written, so that a file means the same whatever it overrides and whatever the defaults are.
struct WrittenForm {
    std::vector<std::string> entries;

    static void section(std::string_view /*title*/) {}
    void field(std::string_view key, const auto& value, auto... /*range*/) {
        entries.push_back(fmt::format("{} = {}", key, written(value)));
    }
    void change(std::string_view key, std::optional<StateChange>& change, bool cooling) {
        if (!change) return field(key, false);
        WrittenForm inner;
        list_keys(inner, *change, cooling);
        entries.push_back(fmt::format("{} = {{ {} }}", key, fmt::join(inner.entries, ", ")));
    }
};

}  // namespace

std::string write_materials(MaterialLibrary library) {
    std::string text;
    for (Material& material : library.materials) {
        WrittenForm form;
        list_keys(form, material);
        text += fmt::format("[material.{}]\n{}\n\n", in_quotes(material.name), fmt::join(form.entries, "\n"));
    }
    for (Reaction& reaction : library.reactions) {
        const auto side = [&](std::size_t index) {
            const std::optional<Products>& products = reaction.into[index];
            if (!products) return written(reaction.between[index]);
            // The bare name would mean that this side stays as it is.
            const std::string each = written(*products);
            return each == written(reaction.between[index]) ? "{ " + each + " = 1 }" : each;
        };
        WrittenForm form;
        list_keys(form, reaction);
        text += fmt::format("[[reaction]]\nbetween = {}\ninto = [{}, {}]\n{}\n\n", written(reaction.between),
                            side(0), side(1), fmt::join(form.entries, "\n"));
    }
    return text;
}

}  // namespace scree

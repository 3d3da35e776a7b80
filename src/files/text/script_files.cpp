#include "files/text/script_files.hpp"

#include <fmt/format.h>

#include "scree/base/embedded.hpp"
#include "scree/base/text.hpp"
#include "scree/files/script_file.hpp"

namespace scree {
namespace {

void inline_script_file(Value& table, ScriptSource source) {
    Fields fields(table);
    const Value* name = fields.find("script_file");
    if (name == nullptr) return;
    if (fields.find("script") != nullptr) name->refuse("cannot stand beside 'script'. Keep one of them.");
    const std::filesystem::path path = path_named_by(*name);
    if (normalize_name(path.extension().string()) != ".lua")
        name->refuse("must name a file that ends in .lua.");
    Value script{.kind = Value::Kind::Text, .key = "script", .place = {path.string()}};
    try {
        if (source == ScriptSource::Disk)
            script.words = read_script_file(path).text();
        else
            script.words = embedded_file(path.lexically_normal().generic_string());
    } catch (const InputError& error) {
        name->refuse(fmt::format("names {}", error.what()));
    }
    // A line number marks a script that has no file on the disk to be watched.
    if (source == ScriptSource::Embedded) script.place = name->place;
    table.children[name - table.children.data()] = std::move(script);
}

}  // namespace

std::filesystem::path path_named_by(const Value& value) {
    std::string written = value.text();
    // A control character betrays a Windows path in double quotes: the parser reads the \t of "art\tiles" as a
    // tab.
    if (std::ranges::any_of(written, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }))
        value.refuse(
            "has a backslash between double quotes, which starts an escape. Write the path with forward "
            "slashes, or put it in single quotes.");
    std::ranges::replace(written, '\\', '/');
    return std::filesystem::path(value.place.file).parent_path() / written;
}

void inline_script_files(Value& root, ScriptSource source) {
    inline_script_file(root, source);
    for (Value& entry : root.children)
        if (normalize_name(entry.key) == "material" && entry.kind == Value::Kind::Table)
            for (Value& material : entry.children) inline_script_file(material, source);
}

Script script_from(const Value& value) {
    if (value.text().size() > script_limits::longest_script)
        value.refuse(fmt::format("is longer than {} bytes. Shorten it.", script_limits::longest_script));
    return Script(value.text(), value.place);
}

Script read_script_file(const std::filesystem::path& path) {
    refuse_stream(path);
    // UTF-16 takes up to twice the bytes, and a carriage return before each line feed doubles that again.
    const std::string text = normalize_text(read_file(path, 4 * script_limits::longest_script), path.string());
    return script_from({.kind = Value::Kind::Text, .key = "script", .place = {path.string()}, .words = text});
}

}  // namespace scree

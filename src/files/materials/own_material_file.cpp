#include "files/materials/own_material_file.hpp"

#include "files/materials/material_tables.hpp"
#include "scree/base/text.hpp"

namespace scree {

OwnMaterialFile::OwnMaterialFile(std::string_view text, const std::string& file) {
    const Value root = parse_document(text, file);
    Fields fields(root);
    const Value* materials = fields.find("material");
    read_reaction_tables(fields.find("reaction"), reactions_);
    if (const Value* needs = fields.find("needs")) needs_ = read_needs(*needs);
    fields.finish();
    if (materials == nullptr || materials->entries().size() != 1)
        throw InputError({file}, "a file in this folder must have exactly one material. Move it to the mods.");
    materials_ = *materials;
    const Value& table = materials_.children.front();
    name_ = normalize_name(table.key);
    const Value* base = Fields(table).find("base");
    if (base != nullptr && (base->kind != Value::Kind::Flag || base->flag()))
        base->refuse("can only be false in this folder. Move the file to the mods.");
    is_made_ = base != nullptr;
}

OwnMaterial OwnMaterialFile::apply_to(MaterialLibrary& library) const {
    OwnMaterial own{.reactions = reactions_};
    // The keys are read into a copy first, so that a mistake in one leaves the library as it was.
    MaterialLibrary copy;
    if (!is_made_) copy.materials.push_back(own.original.emplace(*library.find(name_)));
    read_material_tables(&materials_, copy);
    own.material = copy.materials.front();
    read_material_tables(&materials_, library);
    return own;
}

}  // namespace scree

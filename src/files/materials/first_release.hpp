#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace scree {

/// Whether the first release had a material of this name. A player's file was free to use any other, and must
/// mean the same by it in every later release, so this list never changes.
inline bool was_in_first_release(std::string_view name) {
    // clang-format off
    constexpr auto names = std::to_array<std::string_view>({
        "sand", "gravel", "rock", "soil", "mud", "clay", "cement", "salt", "snow", "ash", "sawdust", "coal",
        "rust", "sugar", "baking_soda", "colored_sand", "shards", "water", "brine", "oil", "alcohol", "honey",
        "lava", "acid", "mercury", "liquid_nitrogen", "soap", "wet_concrete", "molten_metal", "molten_glass",
        "molten_wax", "wall", "stone", "wood", "ice", "dry_ice", "glass", "brick", "concrete", "wax",
        "sponge", "wet_sponge", "iron", "copper", "gold", "lead", "diamond", "rubber", "cloth", "steam",
        "smoke", "cloud", "mist", "foam", "methane", "hydrogen", "oxygen", "carbon_dioxide", "chlorine",
        "alcohol_vapor", "fire", "blue_flame", "plasma", "ember", "fuse", "gunpowder", "tnt", "nitroglycerin",
        "thermite", "sodium", "grass", "seed", "sprout", "plant", "flower", "acorn", "sapling", "leaf",
        "mold", "bee", "ant", "termite", "worm", "fish", "skin", "battery", "spark", "switch", "lamp", "coil",
        "thermistor", "heater", "cooler", "cloner", "void", "fan",});
    // clang-format on
    return std::ranges::find(names, name) != names.end();
}

}  // namespace scree

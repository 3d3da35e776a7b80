#pragma once

/// The numbers of the stress model. Lengths are in cells, and forces in weights of an atom of water.
namespace scree::tuning::stress {

/// The shear modulus, as a share of Young's. All solids have the same moduli, so their size does not matter.
inline constexpr double shear_modulus = 0.4;
/// The stiffness of a bed of grains, as a share of that of one cell of solid.
inline constexpr double bed_stiffness = 0.01;

/// Ground that is solid for a square of this many blocks is fixed, if it leads to something that holds it.
inline constexpr int ground_blocks = 4;
/// Such ground counts as held if it runs on for this many blocks in a straight line.
inline constexpr int longest_ground_run = 48;

/// The most elements that one check solves in one structure. The rest of the structure is taken to be fixed.
inline constexpr int window = 500;
/// A check takes on further structures until it has this many elements.
inline constexpr int smallest_batch = 100;
/// The window when the stress is only being shown, and when it is being written to a file.
inline constexpr int window_of_view = 1500;
inline constexpr int window_of_export = 30'000;
/// A body that has more elements than this is not checked, since no part of a body can be taken to be fixed.
inline constexpr int largest_body = 1500;
/// Reading this many blocks costs about as much as solving one element.
inline constexpr int blocks_per_element = 16;

/// A damaged structure may bear this many times the stress that it bore as it was drawn.
inline constexpr float safety_factor = 2;

/// Grains weigh on a solid up to this height. Above that, they are taken to arch.
inline constexpr int tallest_overburden = 96;
/// A gap of air that is no wider and no higher than this is a pore.
inline constexpr int widest_pore = 4;
/// A contact or a joint bears on the solid cells within this distance.
inline constexpr int bearing_radius = 3;

/// A metal keeps all its strength up to the first share of the way from a room's
/// temperature to its melting point. It has the least left from the second share on.
inline constexpr float softening_start = 0.25F;
inline constexpr float softening_end = 0.65F;
inline constexpr float least_strength_left = 0.05F;
/// A solid counts as a metal if it conducts heat this well, in W/(m K). Other solids keep their strength.
inline constexpr double least_conductivity_of_metal = 10;

}  // namespace scree::tuning::stress

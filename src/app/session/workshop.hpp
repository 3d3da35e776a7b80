#pragma once

#include "app/session/session.hpp"

/// What the material editor does. Each change goes both to the open world's materials and to the player's own,
/// which may differ from the world's. Only the keys and reactions that it touches change in either. What is
/// refused gets a notice.
namespace scree::workshop {

/// Takes the brush's material, and all reactions, from a draft of the world's materials.
void edit(Session& session, const MaterialLibrary& draft);

// These are of the brush's material.
void copy(Session& session, const std::string& name);
void rename(Session& session, const std::string& name);
void remove(Session& session);
/// Drops the player's edits, and gives the world the material as it came.
void restore(Session& session);

/// Whether the player made a material of this name.
bool is_made(Session& session, const std::string& name);

}  // namespace scree::workshop

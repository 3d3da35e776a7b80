#pragma once

#include "app/session/session.hpp"

// Changes to the materials. Those that the player made are stored with each. What is refused gets a notice.
namespace scree::workshop {

/// Takes the brush's material, and all reactions, from the draft.
void edit(Session& session, const MaterialLibrary& draft);
/// These are of the brush's material.
void copy(Session& session, const std::string& name);
void rename(Session& session, const std::string& name);
void remove(Session& session);
void restore(Session& session);

}  // namespace scree::workshop

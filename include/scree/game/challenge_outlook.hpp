#pragma once

#include "scree/game/sandbox.hpp"

namespace scree {

/// How a challenge stands at this moment. It follows from the world, and changes nothing in it.
struct ChallengeOutlook {
    /// The goals with fresh counts. The world's own counts date from its last tick.
    std::vector<Goal> goals;
    /// Why the challenge can no longer be won, or an empty string if it still may be.
    std::string why_lost;
};

/// Works out the outlook. It calls a challenge lost only if that is certain, or if a goal's `keep` or `needs`
/// says so.
ChallengeOutlook outlook_of(const Sandbox& sandbox);

}  // namespace scree

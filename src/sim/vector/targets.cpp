#include "sim/vector/targets.hpp"

#include <hwy/highway.h>

#include "scree/sim/simulation.hpp"

namespace scree {

std::vector<VectorTarget> vector_targets() {
    std::vector<VectorTarget> targets;
    for (const std::int64_t id : hwy::SupportedAndGeneratedTargets())
        targets.push_back({id, hwy::TargetName(id)});
    return targets;
}

void force_vector_target(const VectorTarget& target) {
    hwy::SetSupportedTargetsForTest(target.id);
}

}  // namespace scree

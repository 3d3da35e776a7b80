#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "scree/files/outputs/exports.hpp"
#include "scree/game/hash.hpp"
#include "scree/world/census.hpp"

namespace scree {
namespace {

using Json = nlohmann::ordered_json;

std::string line_of(const Json& json, int indent = -1) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json bodies_of(const World& world) {
    Json list = Json::array();
    for (const Body& body : world.bodies) {
        const Vec2 center = body.center_in_world();
        const Vec2 velocity = body.motion.velocity * ticks_per_second;
        list.push_back({{"x", center.x},
                        {"y", center.y},
                        {"angle", std::remainder(body.motion.angle / radians_per_degree, 360)},
                        {"vx", velocity.x},
                        {"vy", velocity.y},
                        {"spin", body.motion.spin * ticks_per_second / radians_per_degree},
                        {"awake", body.awake},
                        {"atoms", body.atom_count},
                        {"player", body.is_player},
                        {"frozen", body.is_frozen}});
    }
    return list;
}

}  // namespace

std::string report_line(const Sandbox& sandbox) {
    const World& world = sandbox.world();
    const auto atoms = count_atoms(world);
    Json counts = Json::object();
    for (const MaterialId id : world.materials->listed())
        if (atoms[id] > 0) counts[(*world.materials)[id].name] = atoms[id];
    Json phases = Json::object();
    for (std::size_t phase = 0; phase < phase_names.size(); ++phase)
        phases[std::string(phase_names[phase])] = sandbox.timings().milliseconds[phase];

    Json report{{"tick", world.tick},
                {"size", {world.grid.size().x, world.grid.size().y}},
                {"engine", sandbox.backend() != nullptr ? "gpu" : "cpu"},
                {"hash", fmt::format("{:016x}", hash_of(sandbox))},
                {"counts", counts},
                {"particles", world.particles.size()},
                {"awake_chunks", sandbox.awake_chunk_count()},
                {"step_ms", sandbox.timings().total()},
                {"phase_ms", phases},
                {"joints", world.joints.size()},
                {"bodies", bodies_of(world)}};
    const SceneScript& script = world.challenge.script;
    if (!world.challenge.goals.empty() || !script.code.empty()) report["won"] = world.challenge.is_won();
    if (!script.why_lost.empty()) report["lost"] = script.why_lost;
    if (!script.message.empty()) report["message"] = script.message;
    if (script.score) report["score"] = script.score->amount;
    if (const std::optional<Vitals>& vitals = world.person().vitals)
        report["player"] = {{"health", vitals->health}, {"breath", vitals->breath}};
    return line_of(report);
}

std::string trace_line(const AtomEvent& event) {
    return line_of({{"tick", event.tick},
                    {"x", event.cell.x},
                    {"y", event.cell.y},
                    {"event", event.event},
                    {"why", event.why},
                    {"material", event.material}});
}

std::string materials_as_json(std::span<const Material* const> materials) {
    Json list = Json::array();
    for (const Material* material : materials) {
        const Color color = material->colors[0];
        list.push_back({{"name", material->name},
                        {"behavior", name_of(material->behavior)},
                        {"density", material->density},
                        {"category", material->category},
                        {"description", material->description},
                        {"color", fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue)},
                        {"tags", material->tags},
                        {"keywords", material->keywords}});
    }
    return line_of(list, 2);
}

std::string materials_as_text(std::span<const Material* const> materials, bool has_headings) {
    std::string text;
    if (has_headings)
        text =
            fmt::format("{:<16}{:<10}{:<9}{:>7}  {}\n", "name", "category", "behavior", "kg/m³", "description");
    for (const Material* material : materials) {
        text += fmt::format("{:<15} {:<9} {:<8} {:>7g}  {}\n", material->name, material->category,
                            name_of(material->behavior), material->density, material->description);
    }
    return text;
}

}  // namespace scree

#include "cli/screen_search.hpp"

#include <fmt/format.h>

#include <map>

namespace scree {
namespace {

constexpr Point screen_size{612, 384};
constexpr Rect upper_half{0, 0, screen_size.x, screen_size.y / 2};
constexpr int screen_ticks = 60;
constexpr std::size_t screens_kept = 8;

struct Region {
    std::string_view name;
    Rect area;
};

constexpr std::array regions{Region{"", Rect::sized({}, screen_size)}, Region{" above", upper_half},
                             Region{" below", {0, upper_half.bottom, screen_size.x, screen_size.y}}};

struct Spray {
    std::string material;
    int percent = 0;
    Region region;
    std::optional<double> celsius;
};

/// What is drawn on one screen.
struct Mixture {
    std::vector<Spray> sprays;
    std::optional<std::string> lattice;  ///< the material of a wall in every eighth row and column
    std::optional<std::string> crates;   ///< the material of some 400 small bodies in the upper half
};

std::string name_of(const Mixture& screen) {
    std::vector<std::string> parts;
    parts.reserve(screen.sprays.size() + 2);
    for (const auto& [material, percent, region, celsius] : screen.sprays)
        parts.push_back(fmt::format("{} {}%{}{}", material, percent, region.name,
                                    celsius ? fmt::format(" at {} C", *celsius) : ""));
    if (screen.lattice) parts.push_back(*screen.lattice + " lattice");
    if (screen.crates) parts.push_back(*screen.crates + " crates");
    return fmt::to_string(fmt::join(parts, ", "));
}

Benchmark benchmark_of(const Mixture& screen) {
    constexpr int lattice_pitch = 8;
    constexpr int crate_pitch = 16;
    Scene scene{.size = screen_size};
    for (const auto& [material, percent, region, celsius] : screen.sprays)
        scene.draws.push_back(
            {0, Draw{.patches = {{material, region.area}}, .fill = percent / 100.0, .temperature = celsius}});
    if (screen.lattice) {
        Draw walls;
        for (int x = 0; x < screen_size.x; x += lattice_pitch)
            walls.patches.push_back({*screen.lattice, Rect::sized({x, 0}, {1, screen_size.y})});
        for (int y = 0; y < screen_size.y; y += lattice_pitch)
            walls.patches.push_back({*screen.lattice, Rect::sized({0, y}, {screen_size.x, 1})});
        scene.draws.push_back({0, walls});
    }
    if (screen.crates)
        Rect::sized({}, {upper_half.width() / crate_pitch, upper_half.height() / crate_pitch})
            .for_each([&](Point place) {
                const Rect box = Rect::sized(place * crate_pitch + Point{4, 4}, {5, 5});
                scene.draws.push_back({0, Draw{.patches = {{*screen.crates, box}}, .body = BodyOptions{}}});
            });
    return {name_of(screen), scene, screen_ticks};
}

/// Makes up screens, and changes them.
class MixtureMaker {
public:
    MixtureMaker(const Catalogue& catalogue, Random random) : random_(random) {
        for (const Material& material : catalogue.materials()) {
            materials_.push_back(material.name);
            if (material.is_solid()) solids_.push_back(material.name);
        }
    }

    Mixture any_mixture() {
        Mixture screen;
        for (int left = 2 + random_.pick(3); left > 0; --left) screen.sprays.push_back(any_spray());
        screen.lattice = now_and_then_a_solid();
        screen.crates = now_and_then_a_solid();
        return screen;
    }

    Mixture changed(Mixture screen) {
        const int chosen = pick(screen.sprays.size());
        switch (random_.pick(4)) {
            case 0: screen.sprays[chosen].material = one_of(materials_); break;
            case 1: screen.sprays[chosen].percent = any_percent(); break;
            case 2: screen.sprays.push_back(any_spray()); break;
            default: (random_.one_in(2) ? screen.lattice : screen.crates) = now_and_then_a_solid();
        }
        return screen;
    }

    int pick(std::size_t count) { return random_.pick(static_cast<int>(count)); }

private:
    template <class List>
    List::value_type one_of(const List& list) {
        return list[pick(list.size())];
    }

    int any_percent() { return 10 * (1 + random_.pick(7)); }

    std::optional<std::string> now_and_then_a_solid() {
        return random_.one_in(5) ? std::optional(one_of(solids_)) : std::nullopt;
    }

    Spray any_spray() {
        Spray spray{.material = one_of(materials_)};
        spray.percent = any_percent();
        spray.region = random_.one_in(2) ? regions.front() : one_of(regions);
        if (random_.one_in(6)) spray.celsius = one_of(std::array{-40.0, 130.0, 1200.0});
        return spray;
    }

    Random random_;
    std::vector<std::string> materials_;
    std::vector<std::string> solids_;
};

}  // namespace

std::vector<Benchmark> find_slowest_screens(const Catalogue& catalogue, Random random, int tries,
                                            const std::function<double(const Benchmark&)>& cost) {
    MixtureMaker maker(catalogue, random);
    std::multimap<double, Mixture, std::greater<>> slowest;
    for (int tried = 0; tried < tries; ++tried) {
        const Mixture screen =
            3 * tried < 2 * tries
                ? maker.any_mixture()
                : maker.changed(std::next(slowest.begin(), maker.pick(slowest.size()))->second);
        if (std::ranges::any_of(slowest,
                                [&](const auto& kept) { return name_of(kept.second) == name_of(screen); }))
            continue;
        slowest.emplace(cost(benchmark_of(screen)), screen);
        if (slowest.size() > screens_kept) slowest.erase(std::prev(slowest.end()));
    }
    std::vector<Benchmark> found;
    found.reserve(slowest.size());
    for (const auto& [milliseconds, screen] : slowest) found.push_back(benchmark_of(screen));
    return found;
}

}  // namespace scree

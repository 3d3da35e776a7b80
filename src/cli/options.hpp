#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "scree/files/opening.hpp"
#include "scree/files/outputs/outputs.hpp"
#include "scree/gpu/engine.hpp"
#include "scree/world/backdrop.hpp"

namespace scree {

/// What the command line asks the program to do.
enum class Subcommand : std::uint8_t { Play, Run, Serve, Join, Bench, ListMaterials, PrintText };

/// The options of `serve` and `join`.
struct RoomOptions {
    std::string address = "127.0.0.1";
    std::uint16_t port = 7474;
    std::size_t guests_to_wait_for = 0;
    std::string site;
    std::string invitation;
    std::string name;
    std::string strokes;  ///< the scene of --play
};

/// The parsed command line.
struct Options {
    Subcommand subcommand = Subcommand::Play;
    std::string text;  ///< the help or the version, for `PrintText`
    std::string file;
    std::vector<std::filesystem::path> material_files;
    int threads = 0;
    Overrides overrides;
    std::optional<gpu::Schedule> gpu;  ///< the GPU engine's schedule; none for the CPU engine
    Matching matching = Matching::NearestMaterial;
    OutputPaths outputs;
    RoomOptions room;
    bool json = false;
    std::optional<std::string> search;
    std::vector<std::string> benchmarks;
    int tries = 60;  ///< in the search for the slowest screens

    std::optional<std::int64_t> ticks;
    std::optional<Point> trace;
    std::optional<Backdrop> look;

    std::optional<Point> world_size;
    std::optional<Point> window_size;
    bool paused = false;
};

/// Parses the command line. Throws InputError if it is not valid.
Options parse_options(std::vector<std::string> arguments);

}  // namespace scree

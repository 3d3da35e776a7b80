#include "files/saves/version1/version1.hpp"

#include "files/saves/version1/commands.hpp"
#include "files/saves/version1/state.hpp"

namespace scree::version1 {
namespace {

constexpr int chunk_side = 64;

/// Reads a chunk. Each of its eight planes has a mask of the rows that differ from the one above. Those rows
/// follow the masks.
PackedChunk read_chunk(Stream& in, const Materials& materials) {
    static_assert(chunk_size == chunk_side, "the atoms would have to be shared out anew");
    const auto chunk = std::make_unique<Chunk>();
    chunk->position = in.point();
    chunk->conducting_rows = in.number<std::uint64_t>();

    Raster<StoredAtom> atoms({chunk_side, chunk_side});
    for (std::size_t plane = 0; const std::uint64_t stored_rows : in.number<std::array<std::uint64_t, 8>>()) {
        std::array<std::uint8_t, chunk_side> row{};
        for (int y = 0; y < chunk_side; ++y) {
            if (has_bit(stored_rows, y)) row = in.number<decltype(row)>();
            for (int x = 0; x < chunk_side; ++x) atoms[{x, y}][plane] = row[x];
        }
        ++plane;
    }
    atoms.bounds().for_each([&](Point cell) { chunk->cells.set(cell, materials.atom(atoms[cell])); });

    PackedChunk packed = PackedChunk::of(*chunk);
    packed.dirty = in.list([&] { return in.number<std::uint64_t>(); });
    return packed;
}

WorldImage read_image(Stream& in) {
    const auto materials = Materials::read(in);
    WorldImage image{.materials = materials->table()};
    image.size = {in.within(16, largest_side), in.within(16, largest_side)};
    image.edges = in.one_of({Edges::Closed, Edges::Open});
    image.chunks = in.list([&] {
        auto chunk = in.shared([&] { return read_chunk(in, *materials); });
        in.flag();  // Skips a flag that said whether the last four planes were known to be zero.
        return chunk;
    });
    image.state = read_state(in, *materials);
    return image;
}

Snapshot read_snapshot(Stream& in) {
    Snapshot snapshot{.world = read_image(in), .commands_this_tick = in.number<std::uint64_t>()};
    Scene scene{.title = in.words(), .description = in.words()};
    scene.draws =
        in.list([&] { return TimedCommand{.tick = in.number<std::int64_t>(), .command = read_command(in)}; });
    snapshot.scene = std::make_shared<const Scene>(std::move(scene));
    return snapshot;
}

Take read_take(Stream& in) {
    Take take{.start = in.shared([&] { return read_snapshot(in); }),
              .steps = in.list([&] { return in.shared([&] { return Order{read_command(in)}; }); })};
    in.take(16 * in.count());  // Skips the checkpoints, each of which is a count of steps and a hash.
    return take;
}

void read_all(std::string_view bytes, const std::string& file, auto read) {
    Stream in(bytes, file);
    read(in);
    in.require(in.rest().empty(), "there is more after its end");
}

}  // namespace

void read(std::string_view bytes, const std::string& file, Recording& recording) {
    read_all(bytes, file, [&](Stream& in) {
        recording.end = in.shared([&] { return read_snapshot(in); });
        recording.takes = in.list([&] { return read_take(in); });
    });
}

void read(std::string_view bytes, const std::string& file, Clip& clip) {
    read_all(bytes, file, [&](Stream& in) { clip = read_clip(in); });
}

void read(std::string_view bytes, const std::string& file, Preview& preview) {
    read_all(bytes, file, [&](Stream& in) {
        preview = {.title = in.words(),
                   .size = in.point(),
                   .tick = in.number<std::int64_t>(),
                   .thumbnail = in.raster([&] { return Pixel{.color = in.color(), .alpha = in.byte()}; })};
    });
}

}  // namespace scree::version1

#include "gpu/device.hpp"

#include <fmt/format.h>

#include "scree/base/embedded.hpp"

namespace scree::gpu {
namespace {

using Tile = layout::Words::Tile;

constexpr int rows_in_group = 4;
constexpr GLenum storage = GL_SHADER_STORAGE_BUFFER;

std::string shader_text(std::string_view file, Schedule schedule, int pass = 0) {
    std::string text = fmt::format("#version 430 core\n#define PASS {}\n#define COHERENCE {}\n", pass,
                                   schedule == Schedule::Atomic ? "coherent" : "restrict");
    for (const std::string_view part : std::initializer_list<std::string_view>{
             "layout.glsl", "buffers.glsl", "moves.glsl", "changes.glsl", file})
        text += embedded_file(fmt::format("shaders/gpu/{}", part));
    return text;
}

gl::Program compiled(std::string_view file, Schedule schedule) {
    return {shader_text(file, schedule), file, GL_COMPUTE_SHADER};
}

/// Runs the bound shader at least once for each of `count` points. Its work groups must be 8 x 8.
void dispatch(Point count) {
    glDispatchCompute((count.x + 7) / 8, (count.y + 7) / 8, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

template <class Value>
auto bytes_of(Value& value) {
    return std::as_writable_bytes(std::span(&value, 1));
}

}  // namespace

void Device::Buffer::allocate(std::size_t bytes, const void* contents) const {
    glBindBuffer(storage, id());
    glBufferData(storage, static_cast<GLsizeiptr>(bytes), contents, GL_DYNAMIC_COPY);
    if (contents == nullptr) glClearBufferData(storage, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
}

void Device::Buffer::write(std::size_t offset, std::span<const std::byte> bytes) const {
    glBindBuffer(storage, id());
    glBufferSubData(storage, static_cast<GLintptr>(offset), std::ssize(bytes), bytes.data());
}

/// The bytes go through a staging buffer. A driver may move a buffer that the CPU reads into the CPU's memory,
/// where the shaders would be slow to reach it.
void Device::read_back(const Buffer& buffer, std::size_t offset, std::span<std::byte> bytes) const {
    glBindBuffer(GL_COPY_READ_BUFFER, buffer.id());
    glBindBuffer(GL_COPY_WRITE_BUFFER, staging_.id());
    glBufferData(GL_COPY_WRITE_BUFFER, std::ssize(bytes), nullptr, GL_STREAM_READ);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), 0,
                        std::ssize(bytes));
    glGetBufferSubData(GL_COPY_WRITE_BUFFER, 0, std::ssize(bytes), bytes.data());
}

Device::Device(Schedule schedule)
    : schedule_(schedule),
      wake_(compiled("wake.comp", schedule)),
      show_(compiled("show.comp", schedule)),
      sample_(compiled("sample.comp", schedule)) {
    const std::string_view file = schedule == Schedule::Pull ? "pull.comp" : "push.comp";
    for (int pass = 0; pass < (schedule == Schedule::Pull ? 4 : 2); ++pass)
        passes_.emplace_back(shader_text(file, schedule, pass), file, GL_COMPUTE_SHADER);
}

void Device::resize(Point size, Edges edges) {
    size_ = size;
    tiles_ = chunks_of(Rect::sized({}, size)).size();
    edges_ = edges;
    steps_ = layout::Words().steps_to_sleep + 1;
    const std::size_t count = index_of({0, tiles_.y});
    GLint64 largest_buffer = 0;
    GLint most_groups = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &largest_buffer);
    glGetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_COUNT, 0, &most_groups);
    const auto most = std::min<std::uint64_t>(largest_buffer / sizeof(TileCells), most_groups);
    if (count > most)
        throw std::runtime_error(fmt::format(
            "a world of {} x {} is too large for this graphics card, which holds {:.0f} million cells", size.x,
            size.y, std::floor(static_cast<double>(most) * chunk_area / 1e6)));
    cells_[0].allocate(count * sizeof(TileCells));
    cells_[1].allocate((schedule_ == Schedule::Pull ? count : 1) * sizeof(TileCells));
    activity_.allocate(count * sizeof(Tile));
    awake_list_.allocate((3 + count) * sizeof(GLuint));
}

void Device::set_tables(const Tables& tables) const {
    traits_.allocate(std::span(tables.traits).size_bytes(), tables.traits.data());
    recipes_.allocate(std::span(tables.recipes).size_bytes(), tables.recipes.data());
    lists_.allocate(std::span(tables.lists).size_bytes(), tables.lists.data());
}

void Device::write(Point tile, const TileCells& cells) const {
    cells_[0].write(index_of(tile) * sizeof cells, std::as_bytes(std::span(cells)));
    Tile active{steps_, 0};
    activity_.write(index_of(tile) * sizeof active, bytes_of(active));
}

void Device::read(Point tile, TileCells& cells) const {
    read_back(cells_[0], index_of(tile) * sizeof cells, bytes_of(cells));
}

Raster<std::uint32_t> Device::read_last_active_steps() const {
    Raster<Tile> tiles(tiles_);
    read_back(activity_, 0, std::as_writable_bytes(tiles.values()));
    Raster<std::uint32_t> last_active(tiles_);
    std::ranges::transform(tiles.values(), last_active.values().begin(), &Tile::last_active_step);
    return last_active;
}

void Device::use(const gl::Program& program, const Buffer& source, const Buffer& target) const {
    GLuint binding = 0;
    for (const Buffer* buffer : {&source, &target, &traits_, &recipes_, &lists_, &activity_, &awake_list_})
        glBindBufferBase(storage, binding++, buffer->id());
    program.use();
    program.set("world_size", size_);
    program.set("beyond", int{edges_ == Edges::Closed ? boundary_id : empty_id});
    program.set("steps", static_cast<int>(steps_));
}

std::size_t Device::step(std::int64_t tick, std::uint32_t key, Heat air) {
    ++steps_;
    std::array<GLuint, 3> groups{0, chunk_size / rows_in_group, 1};
    awake_list_.write(0, bytes_of(groups));
    use(wake_, cells_[0], cells_[1]);
    dispatch(tiles_);

    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, awake_list_.id());
    std::size_t source = 0;
    for (const gl::Program& pass : passes_) {
        use(pass, cells_[source], cells_[1 - source]);
        pass.set("tick", static_cast<int>(tick & 7));
        pass.set("key", key);
        pass.set("air_heat", int{air});
        glDispatchComputeIndirect(0);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
        if (schedule_ == Schedule::Pull) source = 1 - source;
    }
    // Waiting here keeps the GPU from falling behind the CPU, and makes the tick's measured time include the
    // GPU's work.
    glFinish();
    read_back(awake_list_, 0, bytes_of(groups));
    return groups[0];
}

void Device::show(const gl::Texture& texture, Point corner, int stride, const Legend* legend) const {
    use(show_, cells_[0], cells_[1]);
    show_.set("corner", corner);
    show_.set("stride", stride);
    show_.set("shows_heat", legend != nullptr ? 1 : 0);
    if (legend != nullptr) {
        const auto& values = legend->values;
        show_.set("legend",
                  std::array{glm::vec4(values[0], values[1], values[2], values[3]), glm::vec4(values[4])});
    }
    glBindImageTexture(0, texture.id(), 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8UI);
    dispatch(texture.size());
}

Raster<Cell> Device::sample(Point count) const {
    Raster<Cell> samples(count);
    const Buffer buffer;
    buffer.allocate(samples.values().size_bytes());
    use(sample_, cells_[0], buffer);
    sample_.set("count", count);
    dispatch(count);
    read_back(buffer, 0, std::as_writable_bytes(samples.values()));
    return samples;
}

}  // namespace scree::gpu

#include "files/saves/envelope.hpp"

#include <fmt/format.h>
#include <xxhash.h>
#include <zstd.h>

#include <memory>

#include "files/saves/bytes.hpp"

namespace scree {

namespace {

constexpr std::array<std::string_view, 3> magics{"SCREEWLD", "SCREEREC", "SCREESTP"};

constexpr std::size_t magic_size = 8;
constexpr std::size_t largest_preview = 1 << 20;

/// Hashes a file's contents. The magic number seeds the hash, so that the checksum covers the whole file.
std::uint64_t checksum(std::string_view magic, std::string_view rest) {
    return XXH3_64bits_withSeed(rest.data(), rest.size(), XXH3_64bits(magic.data(), magic.size()));
}

std::string compressed(std::string_view bytes, Effort effort) {
    std::string packed(ZSTD_compressBound(bytes.size()), 0);
    const std::size_t size =
        ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), static_cast<int>(effort));
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();
    packed.resize(size);
    return packed;
}

/// Decompresses the next part of a file. The buffer grows as the data comes, so that memory is taken for what
/// the file holds, and not for the size that it claims.
std::string expanded(ByteReader& reader, std::size_t most_bytes) {
    const std::string_view packed = reader.text();
    const std::uint64_t claimed = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (claimed > most_bytes)
        refuse_as_damaged(reader.file(), "a part of it is too large, or is not compressed data");
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    std::string bytes;
    ZSTD_inBuffer input{packed.data(), packed.size(), 0};
    for (std::size_t done = 0;;) {
        bytes.resize(std::min(static_cast<std::size_t>(claimed), 2 * done + ZSTD_DStreamOutSize()));
        ZSTD_outBuffer output{bytes.data(), bytes.size(), done};
        const std::size_t left = ZSTD_decompressStream(context.get(), &output, &input);
        if (left == 0 && output.pos == claimed) return bytes;
        if (ZSTD_isError(left) != 0 || std::exchange(done, output.pos) == output.pos)
            refuse_as_damaged(reader.file(), "its compressed data is broken");
    }
}

struct Header {
    FileKind kind = FileKind::Save;
    std::uint64_t sum = 0;
};

Header read_header(ByteReader& reader, std::string_view bytes, const std::string& file) {
    const std::optional<FileKind> kind = kind_of(bytes);
    if (!kind)
        throw InputError({file},
                         "this is not one of Scree's files, or its start is damaged. Try another copy.");
    Header header{*kind};
    reader.take(magic_size);
    header.sum = reader.number<std::uint64_t>();
    return header;
}

std::uint32_t read_version(ByteReader& reader, const std::string& file) {
    const auto version = reader.number<std::uint32_t>();
    reader.require(version > 0, "it has no version");
    if (version > format_version)
        throw InputError(
            {file},
            fmt::format("a newer Scree wrote this, in format {}; this one reads up to {}. Update Scree.",
                        version, format_version));
    return version;
}

}  // namespace

std::optional<FileKind> kind_of(std::string_view bytes) {
    for (std::size_t kind = 0; kind < magics.size(); ++kind)
        if (bytes.starts_with(magics[kind])) return static_cast<FileKind>(kind);
    return std::nullopt;
}

std::string seal(const Envelope& envelope, Effort effort) {
    if (envelope.body.size() > largest_body)
        throw std::runtime_error("this is too large to store: the limit is 3 GB before compression.");
    std::string rest;
    append_number(rest, envelope.version);
    append_text(rest, compressed(envelope.preview, effort));
    append_text(rest, compressed(envelope.body, effort));

    std::string all(magics[static_cast<std::size_t>(envelope.kind)]);
    append_number(all, checksum(all, rest));
    if (all.size() + rest.size() > largest_binary_file)
        throw std::runtime_error("this is too large to store: the limit is 1 GB.");
    return all += rest;
}

Envelope unseal(std::string_view bytes, const std::string& file, std::size_t most_bytes) {
    ByteReader reader(bytes, file);
    const Header header = read_header(reader, bytes, file);
    if (header.sum != checksum(bytes.substr(0, magic_size), reader.rest()))
        refuse_as_damaged(reader.file(), "its checksum does not match");
    const std::uint32_t version = read_version(reader, file);
    return {header.kind, expanded(reader, largest_preview), expanded(reader, most_bytes), version};
}

std::uint32_t version_of(std::string_view bytes, const std::string& file) {
    ByteReader reader(bytes, file);
    read_header(reader, bytes, file);
    return read_version(reader, file);
}

Envelope unseal_preview(std::string_view bytes, const std::string& file) {
    ByteReader reader(bytes, file);
    const Header header = read_header(reader, bytes, file);
    const std::uint32_t version = read_version(reader, file);
    return {header.kind, expanded(reader, largest_preview), "", version};
}

}  // namespace scree

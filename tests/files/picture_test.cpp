#include <stb_image.h>
#include <stb_image_write.h>

#include <numeric>

#include "files/pictures/color_code.hpp"
#include "scree/files/opening.hpp"
#include "scree/files/outputs/exports.hpp"
#include "scree/files/pictures/animation.hpp"
#include "scree/files/scenes/scene_file.hpp"
#include "support/catch.hpp"
#include "support/folder.hpp"
#include "support/lab.hpp"
#include "support/random_scene.hpp"

namespace scree::test {
namespace {

Picture filled(Point size, Color color) {
    Picture picture(size);
    std::ranges::fill(picture.values(), Pixel{color, 255});
    return picture;
}

Scene opened(const std::string& path, Matching matching = Matching::NearestMaterial) {
    return std::get<Scene>(read_opening(path, materials_with(), matching));
}

}  // namespace

TEST_CASE("A picture of a world opens as that world, whatever it is called") {
    Lab lab({1300, 40});
    for (int x = 0; const std::string& material : every_material()) lab.box(material, {x += 12, 0}, {10, 40});
    const Folder folder;
    {
        OutputFile file(folder.path("world.toml"));
        write_png(lab.world(), file);
        file.commit();
    }
    const Lab again(opened(folder.path("world.toml")));
    CHECK(again.world().grid.size() == Point{1300, 40});
    CHECK(again.counts() == lab.counts());
}

TEST_CASE("A picture of a ruin shows the rubble in its color, and opens as that ruin") {
    Lab lab({200, 100});
    lab.box("brick", {60, 50}, {80, 50}).box("tnt", {94, 64}, {8, 8}).box("fire", {97, 67}, {2, 2});
    REQUIRE(lab.run(600).world().particles.empty());
    const Folder folder;
    {
        OutputFile file(folder.path("ruin.png"));
        write_png(lab.world(), file);
        file.commit();
    }
    const Color grain = decode_picture(folder.read("ruin.png"), "ruin.png")[lab.cells_of("gravel").at(0)].color;
    CHECK(grain.red > 1.3 * grain.green);
    const Lab again(opened(folder.path("ruin.png")));
    for (const char* material : {"gravel", "brick"}) CHECK(again.cells_of(material) == lab.cells_of(material));
}

TEST_CASE("A vast picture of a world opens unless it is finely mixed", "[long]") {
    const ColorCode code(*materials_with());
    const auto table = MaterialTable::of(materials_with());
    const auto refusal = [&](const char* first, const char* second, int square) {
        const std::array pixels{code.pixel_of({table->id_of(first)}, *table),
                                code.pixel_of({table->id_of(second)}, *table)};
        Picture picture({1500, 1500});
        picture.bounds().for_each(
            [&](Point at) { picture[at] = pixels.at((at.x / square + at.y / square) % 2); });
        return refusal_of(
            [&] { scene_of(picture, *materials_with(), Matching::NearestMaterial, "checks.png"); });
    };
    CHECK(refusal("water", "oil", 1).starts_with("checks.png: this picture is too finely mixed"));
    CHECK(refusal("water", "oil", 100).empty());
    CHECK(refusal("sand", "gravel", 1).empty());
}

TEST_CASE("A large photo is shrunk, and becomes the nearest material or sand of its color") {
    const Folder folder;
    const Picture photo = filled({2048, 64}, {40, 112, 220});
    REQUIRE(stbi_write_jpg(folder.path("photo").c_str(), 2048, 64, 4, photo.values().data(), 90) != 0);
    CHECK(Lab(opened(folder.path("photo"))).counts() == Counts{{"water", 1024 * 32}});
    const Color color =
        Lab(opened(folder.path("photo"), Matching::ColoredSand)).world().grid.get({5, 5}).extras.tint;
    CHECK(std::abs(color.red - 40) + std::abs(color.green - 112) + std::abs(color.blue - 220) < 20);
}

TEST_CASE("A photo opens the way its camera was held") {
    using namespace std::string_literals;
    Picture photo = filled({32, 16}, {0, 0, 0});
    Rect{0, 0, 8, 8}.for_each([&](Point at) { photo[at].color = {255, 255, 255}; });
    const Folder folder;
    REQUIRE(stbi_write_jpg(folder.path("photo").c_str(), 32, 16, 4, photo.values().data(), 90) != 0);

    // Where the stored picture's top left corner belongs, for each value of the tag. 0 and 9 mean nothing.
    const std::array<Point, 10> corners{
        {{0, 0}, {0, 0}, {31, 0}, {31, 15}, {0, 15}, {0, 0}, {15, 0}, {15, 31}, {0, 31}, {0, 0}}};
    for (char tag = 0; const Point corner : corners) {
        const std::string exif =
            "\xFF\xE1\0\"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + tag + std::string(6, '\0');
        const Picture shown = decode_picture(folder.read("photo").insert(2, exif), "photo");
        CHECK(shown.size() == (tag >= 5 && tag <= 8 ? Point{16, 32} : Point{32, 16}));
        CHECK(shown[corner].color.red > 200);
        ++tag;
    }
}

TEST_CASE("A scene draws text and images, where transparent is left alone") {
    const Folder folder;
    Picture logo = filled({4, 4}, {0, 0, 0});
    logo[{0, 0}].alpha = 0;
    folder.write("my logo.png", encode_png(logo));
    const Lab lab(opened(folder.write("a.toml", R"(size = [200, 60]
        draw = [{ material = "gold", image = "my logo.png", at = [1, 2] }, { material = "stone", text = "Ωmega", at = [20, 5], height = 40 }])")));
    CHECK(lab.count("gold") == 15);
    CHECK(lab.extent("gold") == Rect{1, 2, 5, 6});
    CHECK(lab.extent("stone").width() > 90);
    CHECK(lab.extent("stone").height() <= 40);

    const auto refusal = [&](const std::string& draw) {
        return refusal_of(
            [&] { opened(folder.write("b.toml", "size = [20, 20]\n[[draw]]\nmaterial = 'sand'\n" + draw)); });
    };
    CHECK(mentions(refusal("image = 'none.png'"), "b.toml:4"));
    CHECK(mentions(refusal("text = '砂'"), "font lacks"));
    CHECK(mentions(refusal_of([&] { opened(folder.write("cut.png", encode_png(logo).substr(0, 40))); }),
                   "cut.png"));
}

TEST_CASE("An animation keeps its frames, their colors and their pace") {
    Animation animation;
    for (std::uint8_t red = 0; red < 30; ++red)
        animation.add(filled({8, 8}, {static_cast<std::uint8_t>(8 * red), 100, 0}));
    float progress = 0;
    const std::string gif = animation.encode_gif([&](float share) { progress = share; });
    CHECK(progress == 1);

    Point size;
    int frames = 0;
    int* delays = nullptr;
    stbi_uc* pixels =
        stbi_load_gif_from_memory(std::bit_cast<const stbi_uc*>(gif.data()), static_cast<int>(gif.size()),
                                  &delays, &size.x, &size.y, &frames, nullptr, 4);
    REQUIRE(frames == 30);
    CHECK(std::accumulate(delays, delays + frames, 0) == 1000);
    CHECK(std::abs(pixels[29 * 8 * 8 * 4] - 8 * 29) <= 2);
    stbi_image_free(pixels);
    stbi_image_free(delays);
}

TEST_CASE("A photo on white is shrunk like any other") {
    const Folder folder;
    CHECK(opened(folder.write("page.png", encode_png(filled({1400, 700}, {255, 255, 255})))).size.x == 1024);
}

TEST_CASE("GIF and BMP open, and other pictures are named") {
    using namespace std::string_literals;
    const Folder folder;
    const Picture blue = filled({32, 32}, {40, 112, 220});
    REQUIRE(stbi_write_bmp(folder.path("bmp").c_str(), 32, 32, 4, blue.values().data()) != 0);
    CHECK(Lab(opened(folder.path("bmp"))).count("water") == 1024);
    Animation animation;
    animation.add(blue);
    CHECK(Lab(opened(folder.write("gif", animation.encode_gif([](float) {})))).count("water") == 1024);
    CHECK(mentions(refusal_of([&] { opened(folder.write("a", "RIFF\0\0\0\0WEBPVP8 "s)); }), "WebP"));
    CHECK(mentions(refusal_of([&] { opened(folder.write("b", "II*\0\x08\0\0\0"s)); }), "TIFF"));
    CHECK(mentions(refusal_of([&] { opened(folder.write("c", "P66\t666\t644\t")); }), "PPM"));
    CHECK(mentions(refusal_of([&] { opened(folder.write("d.tga", "\0\0\2"s + std::string(40, 1))); }),
                   "not a PNG"));
}

TEST_CASE("A PNG that is cut short anywhere is refused as such, and what follows its end is ignored") {
    const std::string png = encode_png(filled({32, 16}, {9, 9, 9}));
    const auto is_refused_as_short = [](const std::string& bytes) {
        return mentions(refusal_of([&] { decode_picture(bytes, "a.png"); }), "cut short");
    };
    constexpr std::size_t checksum = 4;
    for (std::size_t size = 4; size < png.size() - checksum; ++size)
        CHECK(is_refused_as_short(png.substr(0, size)));
    CHECK(is_refused_as_short(std::string(png).replace(png.find("IDAT") - 4, 4, "\x7F\xFF\xFF\xF0")));
    CHECK(decode_picture(png.substr(0, png.size() - checksum), "a.png").size() == Point{32, 16});
    CHECK(decode_picture(png + "a note that some programs append", "a.png").size() == Point{32, 16});
}

TEST_CASE("Orientation is found in a PNG, and after a JPEG's comment") {
    using namespace std::string_literals;
    const std::string tiff = "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06"s + std::string(6, '\0');
    const Picture photo = filled({32, 16}, {9, 9, 9});
    constexpr std::size_t after_header = 33;
    CHECK(decode_picture(encode_png(photo).insert(after_header, "\0\0\0\032eXIf"s + tiff + "sum!"), "png")
              .size() == Point{16, 32});
    const Folder folder;
    REQUIRE(stbi_write_jpg(folder.path("photo").c_str(), 32, 16, 4, photo.values().data(), 90) != 0);
    CHECK(decode_picture(folder.read("photo").insert(2, "\xFF\xFE\0\x04hi\xFF\xE1\0\"Exif\0\0"s + tiff), "jpeg")
              .size() == Point{16, 32});
}

}  // namespace scree::test

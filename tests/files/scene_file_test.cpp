#include "scree/files/scenes/scene_file.hpp"

#include <regex>

#include "support/catch.hpp"
#include "support/folder.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

Scene parse(const std::string& text) {
    return parse_scene(text, "my.toml", *materials_with());
}

const std::string clean = R"(size = [64, 32]
[[draw]]
legend = { "#" = "wall", "é" = "molten_wax" }
at = [4, 4]
scale = 2
map = """
#éé#
#. #
"""
)";

std::string replaced(const std::string& from, const std::string& to) {
    return std::regex_replace(clean, std::regex(from), to);
}

}  // namespace

TEST_CASE("A map is drawn at its place and scale") {
    const Lab lab(parse(clean));
    CHECK(lab.extent("wall") == Rect{4, 4, 12, 8});
    CHECK(lab.extent("molten_wax") == Rect{6, 4, 10, 6});
    CHECK(lab.counts() == Counts{{"molten_wax", 8}, {"wall", 16}});
}

TEST_CASE("A scene's keys all take effect") {
    Lab lab(parse(R"(
        title = "All"
        size = [40, 50]
        seed = 9
        edges = "open"
        draw = [{ material = "iron", rect = [1, 2, 3, 4], temperature = 300 },
                { material = "wood", circle = [20, 20, 1], tick = 2 },
                { material = "stone", line = [0, 40, 39, 40], width = 3 }])"));
    CHECK(lab.sandbox().scene().title == "All");
    CHECK(lab.world().seed == 9);
    CHECK(lab.world().grid.edges() == Edges::Open);
    CHECK(lab.celsius_at({1, 2}) == 300);
    CHECK(lab.counts() == Counts{{"iron", 12}, {"stone", 120}});
    CHECK(lab.run(2).count("wood") == 9);
}

TEST_CASE("Ordinary ways to write a scene agree") {
    std::string utf16 = "\xFF\xFE";
    for (const char letter : replaced("é", "\xE9")) utf16 += {letter, '\0'};
    const std::string variant = GENERATE_COPY(as<std::string>{}, utf16, "\xEF\xBB\xBF" + clean,
                                              replaced("\n", "\r\n"), replaced("molten_wax", " Molten Wax "),
                                              replaced("4, 4", "4.0, 4.0"), replaced("scale", "Scale"));
    CHECK(Lab(parse(variant)).hash() == Lab(parse(clean)).hash());
}

TEST_CASE("A mistake in a scene is named with its file, line and cause") {
    const auto [body, expected] = GENERATE(table<std::string, std::string>({
        {"material = 'watr'\nrect = [0, 0, 4, 4]",
         "my.toml:3: no material is called 'watr'. Did you mean 'water'?"},
        {"material = 'sand'\nrect = [0, 0, 4]", "my.toml:4: 'rect' needs 4 values"},
        {"material = 'sand'\nrect = [0, 0, -4, 4]", "my.toml:4: 'rect' is -4"},
        {"material = 'sand'\nrect = [0, 0.5, 4, 4]", "my.toml:4: 'rect' is 0.5, but must be a whole number"},
        {"material = 'sand'\nrect = [0, 0, 4, 4]\nfil = 1",
         "my.toml:5: 'fil' is not a known key. Did you mean 'fill'?"},
        {"material = 'sand'\nrect = [0, 0, 4, 4]\nfill = nan", "my.toml:5: 'fill' is nan"},
        {"material = 'sand'\nrect = [0, 0, 4, 4]\nwidth = 2", "my.toml:5: 'width' goes with a line"},
        {"material = 'sand'\nrect = [0, 0, 4, 4]\ncircle = [1, 1, 1]",
         "my.toml:5: 'circle' cannot share a draw"},
        {"material = 'sand'", "my.toml:2: 'draw' has no shape"},
        {"rect = [0, 0, 4, 4]", "my.toml:2: 'material' is missing"},
        {"map = 'ab'\nlegend = { a = 'sand' }", "my.toml:3: 'map' has 'b' in its row 1"},
        {"material = 'sand", "my.toml:3: a quote is missing"},
        {"material = sand\"", "my.toml:3: a quote is missing"},
        {"material = sand", "my.toml:3: sand is text, so it needs quotes"},
        {"material = tnt", "my.toml:3: tnt is text, so it needs quotes"},
        {"legend = { a = 'sand', b = fire }", "my.toml:3: fire is text, so it needs quotes"},
        {"material = “sand”", "my.toml:3: this line has curly quotes"},
        {"material = \"sand’", "my.toml:3: this line has curly quotes"},
        {R"(image = "C:\Users\me\cat.png")", "my.toml:3: between double quotes, a backslash"},
        {R"(image = "art\tiles\new.png")", "my.toml:3: 'image' has a backslash"},
        {"color = #33cc55", "my.toml:3: a # outside quotes starts a comment"},
        {"body = True", "my.toml:3: a flag is true or false"},
        {"material: 'sand'", "my.toml:3: a key takes an equals sign"},
        {"rect = [0, 0 4, 4]", "my.toml:3: this is not valid TOML"},
    }));
    const std::string refusal = refusal_of([&, &keys = body] { parse("size = [64, 64]\n[[draw]]\n" + keys); });
    CAPTURE(refusal);
    CHECK(refusal.starts_with(expected));
}

TEST_CASE("A scene sets its weather, and a wrong value is refused with its line") {
    CHECK(parse("size = [64, 32]\nwind = [90, -30]\nair_temperature = -5").weather ==
          Weather{{1.5F, -0.5F}, -5});
    const std::string line = GENERATE("wind = 90", "wind = [9000, 0]", "wind = [nan, 0]", "wind = [1, 2, 3]",
                                      "air_temperature = -300", "air_temperature = 'hot'");
    CHECK(refusal_of([&] { parse("size = [64, 32]\n" + line); }).starts_with("my.toml:2"));
}

TEST_CASE("Outsized and deeply nested scenes are refused") {
    std::string dotted = "a";
    for (int part = 0; part < 100'000; ++part) dotted += ".a";
    const std::string text =
        GENERATE_COPY(as<std::string>{}, "", "size = [15, 64]", "size = [2000000, 2000000]",
                      "size = " + std::string(100'000, '['), dotted + " = 1", "[" + dotted + "]");
    CHECK(refusal_of([&] { parse(text); }).starts_with("my.toml"));
}

TEST_CASE("A damaged scene is read or refused, and never anything else") {
    Random random(5);
    int refused = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        std::string text = clean;
        for (int left = 1 + random.pick(3); left > 0; --left)
            text[random.pick(static_cast<int>(text.size()))] =
                clean[random.pick(static_cast<int>(clean.size()))];
        refused += refusal_of([&] { parse(text); }).empty() ? 0 : 1;
    }
    CHECK(refused > 1000);
}

}  // namespace scree::test

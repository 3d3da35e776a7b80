#include "scree/game/draw_reader.hpp"

#include <fmt/format.h>

#include <map>

#include "game/draws/joint_reader.hpp"
#include "scree/base/text.hpp"
#include "scree/game/lettering.hpp"
#include "scree/game/scene_values.hpp"

namespace scree {
namespace {

using namespace scene_values;

/// A reader of the table of one draw.
class DrawReader {
public:
    DrawReader(const Value& table, const Catalogue& materials, Point world_size, const ImageReader& read_image)
        : table_(table), materials_(materials), world_size_(world_size), read_image_(read_image) {
        fields_.finish();
    }

    TimedCommand read() {
        const Value& shape = only_shape();
        refuse_unless(&shape == line_, {width_}, "a line");
        refuse_unless(&shape == map_, {legend_, scale_}, "a map");
        refuse_unless(&shape == text_, {height_}, "a text");
        refuse_unless(&shape == map_ || &shape == text_ || &shape == image_, {at_},
                      "a map, a text or an image");
        const std::optional<Join> join = joint_.read(Rect::sized({}, world_size_));
        const bool is_player = player_ != nullptr && player_->flag();
        const bool is_body = is_player || (body_ != nullptr && body_->flag());
        refuse_unless(&shape != toggle_ && &shape != steer_ && !join,
                      {material_, fill_, temperature_, color_, body_, player_}, "a shape");
        refuse_unless(is_body, {velocity_, spin_, frozen_, overlap_}, "body = true");
        const std::int64_t tick = tick_ != nullptr ? tick_->integer(0, INT64_MAX) : 0;
        if (&shape == toggle_) return {tick, Toggle{point(shape)}};

        if (&shape == steer_) return {tick, Steering{point(shape)}};
        if (join) return {tick, *join};

        Draw draw;
        if (is_body) draw.body = read_body(is_player);
        if (&shape == map_)
            draw.patches = map_patches();
        else if (&shape == image_)
            draw.patches = image_patches();
        else
            draw.patches.push_back(
                {material_name(fields_.require("material", "\"sand\""), materials_), read_shape()});
        if (fill_ != nullptr) draw.fill = fill_->number(0, 1);
        if (temperature_ != nullptr) draw.temperature = temperature_->number(coldest_celsius, hottest_celsius);
        if (color_ != nullptr) draw.color = color_->color();
        return {tick, std::move(draw)};
    }

private:
    const Value& only_shape() const {
        const Value* shape = nullptr;
        std::vector shapes{rect_, circle_, ellipse_, polygon_, line_, text_, image_, map_, toggle_, steer_};
        append(shapes, joint_.shapes());
        for (const Value* each : shapes) {
            if (each == nullptr) continue;
            if (shape != nullptr)
                each->refuse(fmt::format("cannot share a draw with '{}'. Start another [[draw]].", shape->key));
            shape = each;
        }
        if (shape == nullptr)
            table_.refuse(
                "has no shape. Give it a rect, a circle, an ellipse, a polygon, a line, a text, an image or a "
                "map.");
        return *shape;
    }

    BodyOptions read_body(bool is_player) const {
        BodyOptions options{.spin = spin_ != nullptr ? radians_a_tick(*spin_) : 0,
                            .is_player = is_player,
                            .is_frozen = frozen_ != nullptr && frozen_->flag(),
                            .overlaps = overlap_ != nullptr && overlap_->flag()};
        if (velocity_ == nullptr) return options;
        const auto speed = [](const Value& value) {
            return static_cast<float>(value.number(-1e5, 1e5)) / ticks_per_second;
        };
        const auto& parts = velocity_->tuple("[vx, vy]");
        options.velocity = {speed(parts[0]), speed(parts[1])};
        return options;
    }

    Point origin() const { return at_ != nullptr ? point(*at_) : Point{}; }

    Stencil read_text() const {
        constexpr int usual_height = 24;
        if (const auto letter = missing_letter(text_->text()))
            text_->refuse(
                fmt::format("has '{}', which the font lacks. It covers Latin, Greek and Cyrillic.", *letter));
        return lettering(text_->text(), origin(),
                         height_ != nullptr ? height_->whole(1, tallest_text) : usual_height,
                         Rect::sized({}, world_size_));
    }

    std::vector<Patch> image_patches() const {
        if (!read_image_) image_->refuse("names a file, which a script cannot. Use a 'map'.");
        return read_image_(
            *image_, origin(),
            material_ != nullptr ? &materials_.require(material_->name(), material_->place) : nullptr);
    }

    Shape read_shape() const {
        if (text_ != nullptr) return read_text();
        const auto extent = [](const Value& value) { return value.whole(0, farthest_coordinate); };
        if (rect_ != nullptr) return box(*rect_);
        if (ellipse_ != nullptr) return Ellipse{box(*ellipse_)};
        if (polygon_ != nullptr) {
            Polygon polygon;
            for (const Value* corner : polygon_->items()) polygon.corners.push_back(point(*corner));
            if (!polygon.is_valid())
                polygon_->refuse(
                    fmt::format("needs from 3 to {} corners, such as [[0, 20], [10, 0], [20, 20]].",
                                Polygon::most_corners));
            return polygon;
        }
        if (circle_ != nullptr) {
            const auto& parts = circle_->tuple("[x, y, radius]");
            return Circle{{coordinate(parts[0]), coordinate(parts[1])}, extent(parts[2])};
        }
        const auto [from, to] = ends(*line_);
        return Line{from, to, width_ != nullptr ? width_->whole(1, farthest_coordinate) : 1};
    }

    std::map<std::string, std::string, std::less<>> read_legend() {
        if (material_ != nullptr) material_->refuse("does not go with a map. Name its materials in 'legend'.");
        std::map<std::string, std::string, std::less<>> legend;
        for (const Value& entry : fields_.require("legend", "{ '#' = 'wall' }").entries()) {
            if (characters_of(entry.key).size() != 1) entry.refuse("must be one character, to be in a legend.");
            legend[entry.key] = material_name(entry, materials_);
        }
        return legend;
    }

    /// Converts a map to patches, with one rect for each horizontal run of one character.
    std::vector<Patch> map_patches() {
        const auto legend = read_legend();
        const int scale = scale_ != nullptr ? scale_->whole(1, Grid::largest_side) : 1;
        const Point corner = origin();
        std::vector<Patch> patches;
        std::int64_t column = 0;
        std::int64_t row = 0;
        std::string_view previous;
        for (const std::string_view character : characters_of(map_->text())) {
            const std::int64_t x = corner.x + scale * column++;
            const std::int64_t y = corner.y + scale * row;
            const auto entry = legend.find(character);
            if (character == "\n") {
                column = 0;
                ++row;
            } else if (entry == legend.end()) {
                if (character != "." && character != " " && character != "\t") refuse_character(character, row);
            } else if (x < Grid::largest_side && y < Grid::largest_side) {
                const Rect cells = Rect::sized({static_cast<int>(x), static_cast<int>(y)}, {scale, scale});
                if (character == previous)
                    std::get<Rect>(patches.back().shape).right = cells.right;
                else
                    patches.push_back({entry->second, cells});
            }
            previous = character;
        }
        return patches;
    }

    [[noreturn]] void refuse_character(std::string_view character, std::int64_t row) const {
        map_->refuse(
            fmt::format("has '{}' in its row {}, which the legend lacks. Add it there.", character, row + 1));
    }

    const Value& table_;
    const Catalogue& materials_;
    Point world_size_;
    const ImageReader& read_image_;
    Fields fields_{table_};
    const Value* material_ = fields_.find("material");
    const Value* rect_ = fields_.find("rect");
    const Value* circle_ = fields_.find("circle");
    const Value* ellipse_ = fields_.find("ellipse");
    const Value* polygon_ = fields_.find("polygon");
    const Value* text_ = fields_.find("text");
    const Value* height_ = fields_.find("height");
    const Value* image_ = fields_.find("image");
    const Value* line_ = fields_.find("line");
    const Value* width_ = fields_.find("width");
    const Value* map_ = fields_.find("map");
    const Value* legend_ = fields_.find("legend");
    const Value* at_ = fields_.find("at");
    const Value* scale_ = fields_.find("scale");
    const Value* toggle_ = fields_.find("toggle");
    const Value* steer_ = fields_.find("steer");
    JointReader joint_{fields_};
    const Value* frozen_ = fields_.find("frozen");
    const Value* overlap_ = fields_.find("overlap");
    const Value* body_ = fields_.find("body");
    const Value* player_ = fields_.find("player");
    const Value* velocity_ = fields_.find("velocity");
    const Value* spin_ = fields_.find("spin");
    const Value* fill_ = fields_.find("fill");
    const Value* temperature_ = fields_.find("temperature");
    const Value* color_ = fields_.find("color");
    const Value* tick_ = fields_.find("tick");
};

}  // namespace

TimedCommand read_draw(const Value& table, const Catalogue& materials, Point world_size,
                       const ImageReader& read_image) {
    return DrawReader(table, materials, world_size, read_image).read();
}

}  // namespace scree

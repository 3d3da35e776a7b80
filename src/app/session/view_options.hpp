#pragma once

#include "scree/files/settings.hpp"
#include "scree/render/quality.hpp"
#include "scree/render/view_mode.hpp"

namespace scree {

/// The options for how the world is drawn. None of them affects the simulation.
class ViewOptions {
public:
    explicit ViewOptions(Settings& settings) : settings_(settings) {}

    ViewMode mode = ViewMode::Normal;
    Quality quality = Quality::Full;  ///< The quality that the window drew its last frame at.
    bool show_debug = false;
    bool show_grounding = false;

    /// Returns the quality that the player has locked, if any.
    std::optional<Quality> locked_quality() const {
        switch (settings_.quality) {
            case QualityChoice::Plain: return Quality::Plain;
            case QualityChoice::Fair: return Quality::Fair;
            case QualityChoice::Full: return Quality::Full;
            default: return std::nullopt;
        }
    }

    Backdrop backdrop() const { return backdrop_; }
    /// Shows the player's choice, and makes it the default for scenes that have no backdrop of their own.
    void choose_backdrop(Backdrop chosen) { settings_.backdrop = backdrop_ = chosen; }
    /// Shows a scene's own backdrop if it has one, and otherwise the player's default.
    void use_scene_backdrop(std::optional<Backdrop> own) { backdrop_ = own.value_or(settings_.backdrop); }

private:
    Settings& settings_;
    Backdrop backdrop_ = Backdrop::Dusk;
};

}  // namespace scree

#pragma once

#include "core/session/frame.h"

// Formulas, as pieces of HTML that each front end lays out.
namespace plml {

struct ShownTerm {
    std::string html;
    std::string_view meaning;
    /// That of its curve in the chart of convergence.
    Rgb colour;
    /// Those that act on it.
    std::vector<std::string_view> settings;
};
/// What a stage minimises, or for the vote, how distance is measured.
std::vector<ShownTerm> stage_formula(Stage stage, Method method, const Palette& palette);
Rgb term_colour(const Palette& palette, int term);

struct WorkedDistance {
    /// To stand side by side.
    std::vector<std::string> parts;
    std::string remark;
};
/// An ellipse as a matrix or, if there is a probe, the distance to its nearest point with all its numbers.
/// The frame must show a model.
WorkedDistance worked_distance(const Frame& frame, const HandEllipse& ellipse);

}  // namespace plml

#pragma once

#include "core/session/frame.h"

namespace plml {

/// The method's title, or "By hand" while the user shapes its metrics.
inline std::string_view shown_title(const Settings& settings, Method method) {
    return settings.by_hand.replaces(method) ? "By hand" : method_title(method);
}
/// What the scores are measured on.
std::string scores_heading(const Frame& frame);
/// For the status line, while nothing is at work.
std::string resting_text(const Frame& frame);
/// For a button, and for the undo history.
std::string remedy_title(const Ambiguity& ambiguity);

}  // namespace plml

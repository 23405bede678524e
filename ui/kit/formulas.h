#pragma once

#include "core/learn/settings.h"
#include "ui/kit/theme.h"

#include <QString>

namespace plml {

/// What a stage solves, as rich text. Terms have the colours of their curves, and the one that the setting
/// `hovered` acts on is highlighted.
QString formula_html(Stage stage, const QString& hovered, const Palette& palette,
                     Method method = Method::plml);

}  // namespace plml

#pragma once

#include "core/texts/html.h"

#include <QString>

// Numbers, rows and formulas, for Qt.
namespace plml {

/// "99.8%", or for a score on over 1,000 rows, where one row is less than that digit, "99.83%".
QString percent_text(double fraction, Index rows = 0);
/// "Row 12", "Test row 3" or "Painted point 5".
QString row_title(int id);
/// What a stage solves, as rich text. Terms have the colours of their curves, and the one that the setting
/// `hovered` acts on is highlighted.
QString formula_html(Stage stage, const QString& hovered, const Palette& palette,
                     Method method = Method::plml);

}  // namespace plml

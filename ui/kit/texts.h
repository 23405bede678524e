#pragma once

#include "core/learn/settings.h"
#include "core/learn/training_result.h"
#include "core/scene/drawing.h"
#include "core/scene/scene.h"
#include "ui/kit/theme.h"

#include <QString>
#include <QStringList>

namespace plml {

// Numbers, rows and settings, as the window words them.

/// Three significant digits, with no exponent for everyday sizes.
QString short_number(double value, int digits = 3);

/// The method's title, or "By hand" while the user shapes its metrics.
std::string_view shown_title(const Settings& settings, Method method);

/// "99.8%", or for a score on over 1,000 rows, where one row is less than that digit, "99.83%".
QString percent_text(double fraction, Index rows = 0);

/// "Row 12", "Test row 3" or "Painted point 5".
QString row_title(int id);

// Pieces of Qt's rich text, for the inspector and for tooltips. All of the user's text is escaped here.

/// On one line, and cut to so many characters.
QString user_html(std::string_view text, int most = 60);
QString coloured(const QString& html, const Rgb& colour);
QString table_row(const QStringList& cells, const QString& cell_attributes = {});

/// A dot of the class's colour, and its name.
QString class_html(const Schema& schema, int label, const Palette& palette, int most = 60);

/// The likeliest classes with their probabilities, on a line of their own.
QString probabilities_html(const SceneInput& input, const Vector& probabilities);

/// "Row 12", with its ids.
QString row_html(const PlacedRows& placed, Index row);

/// "row 12", as a link that `row_of_link` reads.
QString row_link(int id);
int row_of_link(const QString& link);

/// With square pixels, and `side` as its longer side.
QString picture_html(const Raster& picture, int side);
QString bar_html(double pixels, const Rgb& colour);

/// What a stage solves, as rich text. Terms have the colours of their curves, and the one that the setting
/// `hovered` acts on is highlighted.
QString formula_html(Stage stage, const QString& hovered, const Palette& palette,
                     Method method = Method::plml);

}  // namespace plml

#pragma once

#include "core/scene/scene.h"

// Pieces of HTML that both Qt's labels and browsers show. All of the user's text is escaped here.
namespace plml {

/// Three significant digits, with no exponent for everyday sizes.
std::string short_number(double value, int digits = 3);
/// The number that this text stands for.
double rounded_to(double value, int digits = 3);
/// As #rrggbb.
std::string colour_text(const Rgb& colour);

/// On one line, and cut to so many characters.
std::string user_html(std::string_view text, int most = 60);
std::string coloured(const std::string& html, const Rgb& colour);
/// Small and grey.
std::string footnote(const std::string& html, const Palette& palette);
std::string table_row(const std::vector<std::string>& cells, const std::string& cell_attributes = {});
/// A dot of the class's colour, and its name.
std::string class_html(const Schema& schema, int label, const Palette& palette, int most = 60);
/// "Row 12", with its ids.
std::string row_html(const PlacedRows& placed, Index row);
/// "row 12", as a link to its id.
std::string row_link(int id);
/// With square pixels, and `side` as its longer side.
std::string picture_html(const Raster& picture, int side);
std::string bar_html(double pixels, const Rgb& colour);
/// Red, green, blue and opacity, a byte each.
std::vector<std::uint8_t> rgba_bytes(const Raster& raster);

}  // namespace plml

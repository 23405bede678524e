#pragma once

#include "core/scene/drawing.h"
#include "core/scene/projection.h"
#include "core/storage/project_json.h"
#include "ui/kit/theme.h"

#include <QImage>
#include <map>
#include <unordered_map>

namespace plml {

/// The parts of a web page's frames, in the form that resources/web/drawing.js reads. Frames share most of
/// their parts, so each is kept once, and named by its number.
class WebAssets {
public:
    int add(Json part);
    /// As a data URL: a PNG, or for an opaque picture a JPEG.
    int add_image(const QImage& image, bool as_jpeg = false);
    int add_drawing(const Drawing& drawing, const MapGeometry& map);

    const Json& all() const { return parts_; }
    const FigureStyle& style() const { return style_; }

private:
    int symbol_number(const Symbol& symbol);
    Json marker_runs(const std::vector<Marker>& markers, const MapGeometry& map);
    Json rasters(const Drawing& drawing);

    FigureStyle style_;
    Json parts_ = Json::array();
    std::unordered_map<std::string, int> numbers_;
    std::map<Symbol, int> symbols_;
};

/// Rows of pixels, as the steps between them in quarter pixels, five bits to a character.
std::string packed_pixels(const Matrix& pixels);

/// The entries as single-precision numbers, in base 64.
std::string packed_floats(const Matrix& values);

std::string css_colour(const Rgb& colour, double opacity = 1);

}  // namespace plml

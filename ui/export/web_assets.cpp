#include "ui/export/web_assets.h"

#include "core/base/system.h"
#include "ui/kit/drawing_painter.h"
#include "ui/kit/legend.h"

#include <QBuffer>
#include <QPainter>
#include <QtEndian>

namespace plml {
namespace {

/// Symbols are stored this much enlarged, for sharp screens. drawing.js has the same number.
constexpr double sprite_ratio = 3;

}  // namespace

std::string packed_pixels(const Matrix& pixels) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    std::array<long, 2> last{};
    for (Index i = 0; i < pixels.rows(); ++i) {
        for (const int axis : {0, 1}) {
            const long value = std::isnan(pixels(i, axis))
                                   ? last.at(axis)
                                   : std::lround(4 * std::clamp(pixels(i, axis), -1e6, 1e6));
            const long step = value - std::exchange(last.at(axis), value);
            long bits = step < 0 ? -2 * step - 1 : 2 * step;
            for (; bits >= 32; bits /= 32) text += digits[32 + bits % 32];
            text += digits[bits];
        }
    }
    return text;
}

std::string packed_floats(const Matrix& values) {
    const std::vector<float> floats(values.data(), values.data() + values.size());
    QByteArray bytes(4 * values.size(), 0);
    qToLittleEndian<float>(floats.data(), values.size(), bytes.data());
    return bytes.toBase64().toStdString();
}

std::string css_colour(const Rgb& colour, double opacity) {
    return fmt::format("#{:06x}{:02x}", colour.packed() & 0xffffff, std::lround(255 * opacity));
}

int WebAssets::add(Json part) {
    const auto [entry, is_new] = numbers_.try_emplace(json_text(part), parts_.size());
    if (is_new) parts_.push_back(std::move(part));
    return entry->second;
}

int WebAssets::add_image(const QImage& image, bool as_jpeg) {
    QBuffer buffer;
    if (!image.save(&buffer, as_jpeg ? "JPEG" : "PNG", as_jpeg ? 72 : -1))
        throw std::runtime_error("A picture cannot be encoded.");
    return add(fmt::format("data:image/{};base64,{}", as_jpeg ? "jpeg" : "png",
                           buffer.data().toBase64().toStdString()));
}

int WebAssets::symbol_number(const Symbol& symbol) {
    if (const auto known = symbols_.find(symbol); known != symbols_.end()) return known->second;
    const FigureStyle enlarged{style_.palette, sprite_ratio};
    const int side = 2 * qCeil(symbol_reach(enlarged, symbol));
    QImage sprite(side, side, QImage::Format_ARGB32_Premultiplied);
    sprite.fill(Qt::transparent);
    QPainter painter(&sprite);
    painter.setRenderHint(QPainter::Antialiasing);
    draw_symbol(painter, enlarged, QRectF(sprite.rect()).center(), symbol);
    painter.end();
    return symbols_[symbol] = add_image(sprite);
}

Json WebAssets::marker_runs(const std::vector<Marker>& markers, const MapGeometry& map) {
    std::map<Level, std::vector<Marker>> levels;
    for (const Marker& marker : markers) levels[marker.level].push_back(marker);
    Json runs = Json::array();
    for (const auto& [level, run] : levels) {
        Matrix places(std::ssize(run), 2);
        std::vector<int> symbols;
        std::vector<int> tenths;
        for (const Marker& marker : run) {
            places.row(std::ssize(symbols)) << marker.at[0], marker.at[1];
            symbols.push_back(symbol_number(marker.symbol));
            tenths.push_back(qRound(10 * marker.opacity));
        }
        if (std::ranges::min(tenths) == 10) tenths.clear();
        runs.push_back({{"level", level},
                        {"at", packed_pixels(map.pixels_of_places(places))},
                        {"symbols", symbols},
                        {"tenths", tenths}});
    }
    return runs;
}

Json WebAssets::rasters(const Drawing& drawing) {
    Json all = Json::array();
    if (!drawing.background.pixels.empty()) all.push_back(add_image(to_image(drawing.background), true));
    if (!drawing.density.pixels.empty())
        all.push_back(add_image(to_image(drawing.density, QImage::Format_ARGB32)));
    return all;
}

int WebAssets::add_drawing(const Drawing& drawing, const MapGeometry& map) {
    const auto pixels = [&](const Matrix& places) { return packed_pixels(map.pixels_of_places(places)); };
    const auto pixel = [&](const Point3& at) { return pixels(Matrix{{at[0], at[1]}}); };
    Json json{{"rasters", rasters(drawing)}, {"markers", marker_runs(drawing.markers, map)}};
    for (const char* key : {"patches", "lines", "thumbnails", "labels", "legend"}) json[key] = Json::array();
    for (const Patch& patch : drawing.patches) {
        Json rings = Json::array();
        for (const Matrix& ring : patch.rings) rings.push_back(pixels(ring));
        json["patches"].push_back({{"colour", css_colour(patch.colour, patch.opacity)}, {"rings", rings}});
    }
    for (const Lines* last = nullptr; const Lines& lines : drawing.lines) {
        const Stroke& stroke = lines.stroke;
        if (!last || last->stroke != stroke || last->level != lines.level || last->in_pairs != lines.in_pairs)
            json["lines"].push_back({{"level", lines.level},
                                     {"colour", css_colour(stroke.colour, stroke.opacity)},
                                     {"width", stroke.width},
                                     {"dash", stroke.dash},
                                     {"pairs", lines.in_pairs}});
        json["lines"].back()["paths"].push_back(pixels(lines.places));
        last = &lines;
    }
    for (const Thumbnail& thumbnail : drawing.thumbnails)
        json["thumbnails"].push_back({{"at", pixel(thumbnail.at)},
                                      {"image", add_image(to_image(thumbnail.picture))},
                                      {"colour", css_colour(thumbnail.frame.colour)}});
    for (const Label& label : drawing.labels)
        json["labels"].push_back({{"at", pixel(label.at)},
                                  {"text", label.text},
                                  {"colour", css_colour(label.colour)},
                                  {"size", label.size},
                                  {"drop", label.drop}});
    for (const LegendEntry& entry : drawing.legend) {
        const QImage swatch = swatch_image(entry, {style_.palette, sprite_ratio});
        json["legend"].push_back({{"text", entry.text},
                                  {"image", swatch.isNull() ? -1 : add_image(swatch)},
                                  {"rank", entry.label >= 0 ? entry.label - limits::classes : entry.rank}});
    }
    return add(std::move(json));
}

}  // namespace plml

#include "ui/kit/texts.h"

#include "core/base/text.h"
#include "core/live/recording.h"
#include "core/live/snapshot.h"
#include "ui/kit/glyphs.h"
#include "ui/kit/theme.h"

#include <QBuffer>
#include <QRegularExpression>
#include <algorithm>

namespace plml {
namespace {

QString image_html(const QImage& image, QSize size) {
    QBuffer png;
    image.save(&png, "PNG");
    return QString("<img width='%1' height='%2' src='data:image/png;base64,%3'>")
        .arg(size.width())
        .arg(size.height())
        .arg(png.data().toBase64());
}

}  // namespace

QString short_number(double value, int digits) {
    const double rounded = QString::number(value, 'g', digits).toDouble();
    return QString::number(rounded == 0 ? 0 : rounded, 'g', std::max(digits, 6));
}

std::string_view shown_title(const Settings& settings, Method method) {
    return settings.by_hand.replaces(method) ? "By hand" : method_title(method);
}

QString percent_text(double fraction, Index rows) {
    return to_qt(percentage(fraction, rows));
}

QString row_title(int id) {
    return to_qt(row_name(id));
}

QString user_html(std::string_view text, int most) {
    const QString whole = to_qt(printable(text));
    return (whole.size() > most ? whole.left(most - 1) + "…" : whole).toHtmlEscaped();
}

QString coloured(const QString& html, const Rgb& colour) {
    return "<span style='color:" + to_color(colour).name() + "'>" + html + "</span>";
}

QString table_row(const QStringList& cells, const QString& cell_attributes) {
    const QString start = "<td " + cell_attributes + ">";
    return "<tr>" + start + cells.join("</td>" + start) + "</td></tr>";
}

QString class_html(const Schema& schema, int label, const Palette& palette, int most) {
    return coloured("&#9679;", palette.of_class(label)) + "&nbsp;" + user_html(schema.classes[label], most);
}

QString probabilities_html(const SceneInput& input, const Vector& probabilities) {
    QStringList parts;
    for (const int label : largest_entries(probabilities, 3)) {
        if (probabilities[label] < 0.005) break;
        parts << (probabilities[label] > 0.99 ? "&gt;99"
                                              : QString::number(100 * probabilities[label], 'f', 0)) +
                     "%&nbsp;" + class_html(input.placed->schema, label, input.palette, 12);
    }
    const bool decided = !input.fit->classifier.decides_by_vote();
    return "<div>Probability: " + parts.join(", ") +
           (decided ? ". With class weights or a threshold, this decides, and not the vote." : "") + "</div>";
}

QString row_html(const PlacedRows& placed, Index row) {
    const std::string ids = placed.id_text(row);
    return row_title(placed.ids[row]) + (ids.empty() ? "" : " (" + user_html(ids) + ")");
}

QString row_link(int id) {
    return QString("<a href='%1'>%2</a>").arg(id).arg(row_title(id).toLower().replace(' ', "&nbsp;"));
}

int row_of_link(const QString& link) {
    return link.toInt();
}

QString picture_html(const Raster& picture, int side) {
    const QImage image = to_image(picture);
    const QSize size = image.size().scaled(side, side, Qt::KeepAspectRatio).expandedTo({1, 1});
    // Twice as large, for screens with dense pixels.
    return image_html(image.scaled(2 * size), size);
}

QString bar_html(double pixels, const Rgb& colour) {
    QImage image(1, 1, QImage::Format_RGB32);
    image.fill(to_color(colour));
    return image_html(image, {std::max(1, qRound(pixels)), 8});
}

}  // namespace plml

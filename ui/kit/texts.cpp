#include "ui/kit/texts.h"

#include "core/base/text.h"
#include "core/learn/method.h"
#include "core/live/live_training.h"
#include "core/live/snapshot.h"
#include "ui/kit/drawing_painter.h"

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

std::vector<FormulaTerm> terms_of(Stage stage, const MethodSpec& method) {
    if (!method.objective.empty() && stage != Stage::vote) return method.objective;
    if (stage == Stage::anchors)
        return {{"∑_{i} min_{l ≤ m} ‖x_{i} − u_{l}‖²",
                 "each point's distance to its nearest anchor",
                 {"anchors", "seed"}}};
    if (stage == Stage::graph || stage == Stage::weights) {
        return {{"‖X − W U‖²", "fit"},
                {"λ₁ ∑_{i l} W_{i l} ‖x_{i} − u_{l}‖²", "locality", {"lambda1"}},
                {"λ₂ ∑_{i < j} S_{i j} ‖W_{i} − W_{j}‖²", "smoothness", {"lambda2", "graph-k"}}};
    }
    if (stage == Stage::vote) {
        const FormulaTerm mixed{
            "M(q) = ∑_{l} w_{l}(q) M_{l} + floor", "the query's own metric", {"floor", "query-weights"}};
        return {{"d²(q, x) = (x − q)ᵀ M(q) (x − q)", "the k nearest by this distance vote", {"k", "vote"}},
                method.metric.text.empty() ? mixed : method.metric};
    }
    return {{"α₁ ∑_{l} ‖M_{l}‖²", "size", {"alpha1", "alpha1-factor"}},
            {"∑_{i j k} [1 + d_{i}²(x_{j}) − d_{i}²(x_{k})]₊",
             "margins between targets j and impostors k",
             {"k1", "k2", "passes"}},
            {"α₂ ∑_{i j} d_{i}²(x_{j})", "pull", {"alpha2", "k1"}}};
}

QString typeset(const QString& text) {
    static const QRegularExpression variable(R"((?<![A-Za-z&])([A-Za-z])(?![A-Za-z]))");
    static const QRegularExpression subscript(R"(_\{([^}]*)\})");
    return text.toHtmlEscaped()
        .replace(variable, "<i>\\1</i>")
        .replace("</i> <i>", "")
        .replace(subscript, "<sub>\\1</sub>")
        .replace(' ', "&nbsp;");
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

QString formula_html(Stage stage, const QString& hovered, const Palette& palette, Method method) {
    const std::vector<FormulaTerm> terms = terms_of(stage, method_spec(method));
    const bool minimised = stage != Stage::vote;
    QString top = minimised ? "<td valign='middle'>minimise&nbsp;</td>" : "";
    QString bottom = minimised ? "<td></td>" : "";
    for (int index = 0; index < std::ssize(terms); ++index) {
        const FormulaTerm& term = terms[index];
        const QColor colour =
            minimised && stage != Stage::anchors ? term_colour(palette, index) : to_color(palette.ink());
        const QString lit =
            std::ranges::count(term.settings, hovered.toStdString()) > 0
                ? " bgcolor='" + to_color(blend(palette.paper(), Rgb::of(0xffd400), 0.35F)).name() + "'"
                : "";
        const QString cell = "<td align='center'" + lit + " style='color:" + colour.name() + "'>";
        if (index > 0) {
            top += minimised ? "<td valign='middle'>+</td>" : "<td>&nbsp;&nbsp;&nbsp;</td>";
            bottom += "<td></td>";
        }
        top += cell + "<span style='font-family:DejaVu Serif,serif; font-size:large'>" +
               typeset(to_qt(term.text)) + "</span></td>";
        bottom += cell + "<small>" + to_qt(term.meaning).toHtmlEscaped() + "</small></td>";
    }
    return "<table align='center' cellspacing='0' cellpadding='2'><tr>" + top + "</tr><tr>" + bottom +
           "</tr></table>";
}

}  // namespace plml

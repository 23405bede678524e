#include "ui/kit/formulas.h"

#include "core/learn/method.h"

#include <QRegularExpression>
#include <algorithm>

namespace plml {
namespace {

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

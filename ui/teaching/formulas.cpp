#include "ui/teaching/formulas.h"

#include <QRegularExpression>
#include <QStringList>

namespace plml {
namespace {

struct Term {
    /// A Latin letter on its own is a variable, and _{…} is a subscript.
    QString text;
    QString meaning;
    QStringList settings;
};

std::vector<Term> terms_of(Stage stage) {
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
        return {
            {"d²(q, x) = (x − q)ᵀ M(q) (x − q)", "the k nearest by this distance vote", {"k", "vote"}},
            {"M(q) = ∑_{l} w_{l}(q) M_{l} + floor", "the query's own metric", {"floor", "query-weights"}}};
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

QString formula_html(Stage stage, const QString& hovered, const Palette& palette) {
    const std::vector<Term> terms = terms_of(stage);
    const bool minimised = stage != Stage::vote;
    QString top = minimised ? "<td valign='middle'>minimise&nbsp;</td>" : "";
    QString bottom = minimised ? "<td></td>" : "";
    for (int index = 0; index < std::ssize(terms); ++index) {
        const Term& term = terms[index];
        const QColor colour = terms.size() == 3 ? term_colour(palette, index) : to_color(palette.ink());
        const QString lit =
            term.settings.contains(hovered)
                ? " bgcolor='" + to_color(blend(palette.paper(), Rgb::of(0xffd400), 0.35F)).name() + "'"
                : "";
        const QString cell = "<td align='center'" + lit + " style='color:" + colour.name() + "'>";
        if (index > 0) {
            top += minimised ? "<td valign='middle'>+</td>" : "<td>&nbsp;&nbsp;&nbsp;</td>";
            bottom += "<td></td>";
        }
        top += cell + "<span style='font-family:DejaVu Serif,serif; font-size:large'>" + typeset(term.text) +
               "</span></td>";
        bottom += cell + "<small>" + term.meaning.toHtmlEscaped() + "</small></td>";
    }
    return "<table align='center' cellspacing='0' cellpadding='2'><tr>" + top + "</tr><tr>" + bottom +
           "</tr></table>";
}

}  // namespace plml

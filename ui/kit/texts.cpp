#include "ui/kit/texts.h"

#include "core/base/text.h"
#include "core/texts/formulas.h"
#include "ui/kit/theme.h"
#include "ui/kit/widgets.h"

namespace plml {

QString percent_text(double fraction, Index rows) {
    return to_qt(percentage(fraction, rows));
}

QString row_title(int id) {
    return to_qt(row_name(id));
}

QString formula_html(Stage stage, const QString& hovered, const Palette& palette, Method method) {
    const bool minimised = stage != Stage::vote;
    std::vector<std::string> top;
    std::vector<std::string> bottom;
    for (const ShownTerm& term : stage_formula(stage, method, palette)) {
        const std::string lit =
            std::ranges::count(term.settings, hovered.toStdString()) > 0
                ? " bgcolor='" + colour_text(blend(palette.paper(), Rgb::of(0xffd400), 0.35F)) + "'"
                : "";
        const std::string cell =
            "<td align='center'" + lit + " style='color:" + colour_text(term.colour) + "'>";
        top.push_back(cell + "<span style='font-family:DejaVu Serif,serif; font-size:large'>" + term.html +
                      "</span></td>");
        bottom.push_back(cell + "<small>" + html_text(term.meaning) + "</small></td>");
    }
    return to_qt(fmt::format(
        "<table align='center' cellspacing='0' cellpadding='2'><tr>{}{}</tr><tr>{}{}</tr></table>",
        minimised ? "<td valign='middle'>minimise&nbsp;</td>" : "",
        joined(top, minimised ? "<td valign='middle'>+</td>" : "<td>&nbsp;&nbsp;&nbsp;</td>"),
        minimised ? "<td></td>" : "", joined(bottom, "<td></td>")));
}

}  // namespace plml

#include "core/teach/caption.h"

#include <md4c.h>

#include <QRegularExpression>
#include <QString>
#include <map>

namespace plml {
namespace {

/// Letters in italics, ^ and _ with one character or a {group}, and names such as \lambda.
QString formula_html(const QString& formula) {
    static const std::map<QString, QString> symbols{
        {"alpha", "α"},  {"beta", "β"}, {"gamma", "γ"}, {"delta", "δ"}, {"epsilon", "ε"}, {"theta", "θ"},
        {"lambda", "λ"}, {"mu", "μ"},   {"xi", "ξ"},    {"pi", "π"},    {"sigma", "σ"},   {"Sigma", "Σ"},
        {"sum", "Σ"},    {"top", "T"},  {"le", "≤"},    {"ge", "≥"},    {"ne", "≠"},      {"approx", "≈"},
        {"times", "×"},  {"cdot", "·"}, {"sqrt", "√"},  {"infty", "∞"}, {"|", "‖"}};
    static const QRegularExpression token(
        R"(\\([A-Za-z]+|\|)|([_^])(?|\{([^{}]*)\}|(\\[A-Za-z]+|.))|([A-Za-z]+)|.)");
    QString html;
    for (const QRegularExpressionMatch& match : token.globalMatch(formula)) {
        if (const auto symbol = symbols.find(match.captured(1)); symbol != symbols.end()) {
            html += symbol->second;
        } else if (match.hasCaptured(2)) {
            html += QString("<%1>%2</%1>")
                        .arg(match.captured(2) == "^" ? "sup" : "sub", formula_html(match.captured(3)));
        } else if (match.hasCaptured(4)) {
            html += "<i>" + match.captured() + "</i>";
        } else {
            html += match.captured().toHtmlEscaped().replace('-', "−").replace(' ', "&nbsp;");
        }
    }
    return html;
}

QString tag_of(MD_BLOCKTYPE type) {
    switch (type) {
        case MD_BLOCK_P:
        case MD_BLOCK_CODE: return "p";
        case MD_BLOCK_H: return "h4";
        case MD_BLOCK_UL: return "ul";
        case MD_BLOCK_OL: return "ol";
        case MD_BLOCK_LI: return "li";
        default: return {};
    }
}

QString tag_of(MD_SPANTYPE type) {
    switch (type) {
        case MD_SPAN_EM: return "i";
        case MD_SPAN_STRONG: return "b";
        case MD_SPAN_CODE: return "code";
        default: return {};
    }
}

int add_tag(void* html, const char* opening, const QString& tag) {
    if (!tag.isEmpty()) *static_cast<QString*>(html) += opening + tag + ">";
    return 0;
}

int add_text(MD_TEXTTYPE type, const MD_CHAR* bytes, MD_SIZE size, void* output) {
    QString& html = *static_cast<QString*>(output);
    const QString text = QString::fromUtf8(bytes, size);
    if (type == MD_TEXT_BR || type == MD_TEXT_SOFTBR) {
        html += "<br>";
    } else if (type != MD_TEXT_NULLCHAR) {
        html += type == MD_TEXT_LATEXMATH ? formula_html(text) : text.toHtmlEscaped();
    }
    return 0;
}

}  // namespace

std::string caption_html(std::string_view caption) {
    const MD_PARSER parser{.flags = MD_FLAG_NOHTML | MD_FLAG_LATEXMATHSPANS | MD_FLAG_NOINDENTEDCODEBLOCKS,
                           .enter_block = [](MD_BLOCKTYPE type, void*,
                                             void* writer) { return add_tag(writer, "<", tag_of(type)); },
                           .leave_block = [](MD_BLOCKTYPE type, void*,
                                             void* writer) { return add_tag(writer, "</", tag_of(type)); },
                           .enter_span = [](MD_SPANTYPE type, void*,
                                            void* writer) { return add_tag(writer, "<", tag_of(type)); },
                           .leave_span = [](MD_SPANTYPE type, void*,
                                            void* writer) { return add_tag(writer, "</", tag_of(type)); },
                           .text = add_text};
    QString html;
    md_parse(caption.data(), static_cast<MD_SIZE>(caption.size()), &parser, &html);
    return html.toStdString();
}

std::string as_caption(std::string_view text) {
    static const QRegularExpression anywhere(R"(([\\`*_\[\]<$&]))");
    static const QRegularExpression starting_a_line(R"(^( *)(?|()([-+#>=~])|(\d+)([.)])))",
                                                    QRegularExpression::MultilineOption);
    QString caption = QString::fromUtf8(text);
    return caption.replace(anywhere, R"(\\1)").replace(starting_a_line, R"(\1\2\\3)").toStdString();
}

}  // namespace plml

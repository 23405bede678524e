#include "core/teach/caption.h"

#include "core/base/text.h"

#include <fmt/format.h>
#include <md4c.h>

#include <map>
#include <regex>

namespace plml {
namespace {

/// Letters in italics, ^ and _ with one character or a {group}, and names such as \lambda.
std::string formula_html(const std::string& formula) {
    static const std::map<std::string, std::string> symbols{
        {"alpha", "α"},  {"beta", "β"}, {"gamma", "γ"}, {"delta", "δ"}, {"epsilon", "ε"}, {"theta", "θ"},
        {"lambda", "λ"}, {"mu", "μ"},   {"xi", "ξ"},    {"pi", "π"},    {"sigma", "σ"},   {"Sigma", "Σ"},
        {"sum", "Σ"},    {"top", "T"},  {"le", "≤"},    {"ge", "≥"},    {"ne", "≠"},      {"approx", "≈"},
        {"times", "×"},  {"cdot", "·"}, {"sqrt", "√"},  {"infty", "∞"}, {"|", "‖"}};
    static const std::regex token(
        R"(\\([A-Za-z]{1,20}|\|)|([_^])(?:\{([^{}]{0,200})\}|(\\[A-Za-z]{1,20}|[ -~]|[^ -~]{1,4}))|([A-Za-z]{1,200})|.)");
    std::string html;
    for (std::sregex_iterator next(formula.begin(), formula.end(), token); next != std::sregex_iterator();
         ++next) {
        const std::smatch& match = *next;
        if (const auto symbol = symbols.find(match[1]); symbol != symbols.end()) {
            html += symbol->second;
        } else if (match[2].matched) {
            html += fmt::format("<{0}>{1}</{0}>", match[2] == "^" ? "sup" : "sub",
                                formula_html(match.str(3) + match.str(4)));
        } else if (match[5].matched) {
            html += "<i>" + match.str() + "</i>";
        } else if (match[0] == "-" || match[0] == " ") {
            html += match[0] == "-" ? "−" : "&nbsp;";
        } else {
            html += html_text(match.str());
        }
    }
    return html;
}

std::string tag_of(MD_BLOCKTYPE type) {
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

std::string tag_of(MD_SPANTYPE type) {
    switch (type) {
        case MD_SPAN_EM: return "i";
        case MD_SPAN_STRONG: return "b";
        case MD_SPAN_CODE: return "code";
        default: return {};
    }
}

template <class Type, bool Closes>
int add_tag(Type type, void* /*details*/, void* html) {
    if (const std::string tag = tag_of(type); !tag.empty())
        *static_cast<std::string*>(html) += (Closes ? "</" : "<") + tag + ">";
    return 0;
}

int add_text(MD_TEXTTYPE type, const MD_CHAR* bytes, MD_SIZE size, void* output) {
    std::string& html = *static_cast<std::string*>(output);
    const std::string text(bytes, size);
    if (type == MD_TEXT_BR || type == MD_TEXT_SOFTBR) {
        html += "<br>";
    } else if (type != MD_TEXT_NULLCHAR) {
        html += type == MD_TEXT_LATEXMATH ? formula_html(text) : html_text(text);
    }
    return 0;
}

}  // namespace

std::string caption_html(std::string_view caption) {
    const MD_PARSER parser{.flags = MD_FLAG_NOHTML | MD_FLAG_LATEXMATHSPANS | MD_FLAG_NOINDENTEDCODEBLOCKS,
                           .enter_block = add_tag<MD_BLOCKTYPE, false>,
                           .leave_block = add_tag<MD_BLOCKTYPE, true>,
                           .enter_span = add_tag<MD_SPANTYPE, false>,
                           .leave_span = add_tag<MD_SPANTYPE, true>,
                           .text = add_text};
    std::string html;
    md_parse(caption.data(), static_cast<MD_SIZE>(caption.size()), &parser, &html);
    return html;
}

std::string as_caption(std::string_view text) {
    static const std::regex anywhere(R"([\\`*_\[\]<$&])");
    static const std::regex starting_a_line(R"((^|\n)( {0,3})(?:(?=[-+#>=~])|(\d{1,9})(?=[.)])))");
    return std::regex_replace(std::regex_replace(std::string(text), anywhere, R"(\$&)"), starting_a_line,
                              R"($&\)");
}

}  // namespace plml

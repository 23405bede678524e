#include "core/teach/caption.h"

#include "core/base/text.h"

#include <fmt/format.h>
#include <md4c.h>

#include <algorithm>
#include <array>
#include <map>
#include <regex>
#include <utility>

namespace plml {
namespace {

/// A small part of TeX: letters in italics, ^ and _, {groups}, fractions, and names such as \lambda.
class Formula {
public:
    explicit Formula(std::string_view text) : rest_(text) {}

    /// Up to the end of the group that it is in.
    std::string html(bool upright = false, int depth = 0) {
        std::string html;
        while (!rest_.empty() && (depth == 0 || rest_.front() != '}')) {
            const std::string part = next(upright, depth);
            // A long formula may wrap after a relation or a sum.
            const bool wraps = part == "&nbsp;" && depth == 0 &&
                               std::ranges::any_of(std::array{"=", "+", "−", "≤", "≥", "≈", ","},
                                                   [&](const char* sign) { return html.ends_with(sign); });
            html += wraps ? " " : part;
        }
        if (!rest_.empty()) rest_.remove_prefix(1);
        return html;
    }

private:
    static bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

    /// One character, and what `continues` it.
    std::string take(bool (*continues)(char)) {
        std::size_t length = 1;
        while (length < rest_.size() && continues(rest_[length])) ++length;
        return std::string(std::exchange(rest_, rest_.substr(length)).substr(0, length));
    }

    std::string take_character() {
        return take([](char c) { return (c & 0xc0) == 0x80; });
    }

    std::string argument(bool upright, int depth) {
        while (rest_.starts_with(' ')) rest_.remove_prefix(1);
        if (rest_.empty() || rest_.front() == '}') return {};
        if (!is_letter(rest_.front())) return next(upright, depth + 1);
        return upright ? take_character() : "<i>" + take_character() + "</i>";
    }

    /// In brackets if it has several terms.
    std::string operand(bool upright, int depth) {
        const std::string part = argument(upright, depth);
        const bool has_terms =
            std::ranges::any_of(std::array{"+", "−", "&nbsp;", "·", "×", "∕"},
                                [&](const char* sign) { return part.find(sign) != std::string::npos; });
        return has_terms ? "(" + part + ")" : part;
    }

    std::string command(bool upright, int depth) {
        static const std::map<std::string, std::string> symbols{
            {"alpha", "α"},      {"beta", "β"},    {"gamma", "γ"},  {"delta", "δ"},  {"epsilon", "ε"},
            {"varepsilon", "ε"}, {"zeta", "ζ"},    {"eta", "η"},    {"theta", "θ"},  {"kappa", "κ"},
            {"lambda", "λ"},     {"mu", "μ"},      {"nu", "ν"},     {"xi", "ξ"},     {"pi", "π"},
            {"rho", "ρ"},        {"sigma", "σ"},   {"tau", "τ"},    {"phi", "φ"},    {"chi", "χ"},
            {"psi", "ψ"},        {"omega", "ω"},   {"Gamma", "Γ"},  {"Delta", "Δ"},  {"Theta", "Θ"},
            {"Lambda", "Λ"},     {"Sigma", "Σ"},   {"Phi", "Φ"},    {"Omega", "Ω"},  {"sum", "Σ"},
            {"prod", "Π"},       {"top", "T"},     {"le", "≤"},     {"leq", "≤"},    {"ge", "≥"},
            {"geq", "≥"},        {"ne", "≠"},      {"neq", "≠"},    {"approx", "≈"}, {"succeq", "⪰"},
            {"in", "∈"},         {"notin", "∉"},   {"subset", "⊂"}, {"forall", "∀"}, {"to", "→"},
            {"times", "×"},      {"cdot", "·"},    {"pm", "±"},     {"dots", "…"},   {"ldots", "…"},
            {"infty", "∞"},      {"partial", "∂"}, {"nabla", "∇"},  {"langle", "⟨"}, {"rangle", "⟩"},
            {"|", "‖"},          {"{", "{"},       {"}", "}"},      {",", "&nbsp;"}, {"min", "min"},
            {"max", "max"},      {"arg", "arg"},   {"exp", "exp"},  {"log", "log"},  {"det", "det"},
            {"left", ""},        {"right", ""}};
        const std::string name = is_letter(rest_.front()) ? take(is_letter) : take_character();
        if (const auto symbol = symbols.find(name); symbol != symbols.end()) return symbol->second;
        if (name == "mathbf" || name == "boldsymbol" || name == "mathbb")
            return "<b>" + argument(true, depth) + "</b>";
        if (name == "mathrm" || name == "text" || name == "operatorname") return argument(true, depth);
        if (name == "sqrt") return "√" + operand(upright, depth);
        if (name != "frac") return "\\" + html_text(name);
        const std::string above = operand(upright, depth);
        return above + "∕" + operand(upright, depth);
    }

    std::string next(bool upright, int depth) {
        constexpr int deepest = 30;
        if (is_letter(rest_.front())) return upright ? take(is_letter) : "<i>" + take(is_letter) + "</i>";
        const std::string first = take_character();
        if (first == "-" || first == " ") return first == "-" ? "−" : "&nbsp;";
        if (rest_.empty() || depth > deepest) return html_text(first);
        if (first == "^" || first == "_")
            return fmt::format("<{0}>{1}</{0}>", first == "^" ? "sup" : "sub", argument(upright, depth));
        if (first == "\\") return command(upright, depth);
        return first == "{" ? html(upright, depth + 1) : html_text(first);
    }

    std::string_view rest_;
};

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
        html += type == MD_TEXT_LATEXMATH ? Formula(text).html() : html_text(text);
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

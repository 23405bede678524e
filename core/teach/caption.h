#pragma once

#include <string>
#include <string_view>

namespace plml {

// A caption is Markdown with emphasis, code, lists and formulas between dollar signs. A link or an image
// gives only its text, and HTML is text too, so a caption from a stranger is safe to show.

/// HTML that both Qt's labels and browsers show.
std::string caption_html(std::string_view caption);

/// A caption that shows just this text.
std::string as_caption(std::string_view text);

}  // namespace plml

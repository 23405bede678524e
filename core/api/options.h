#pragma once

#include "core/tables/import/open_project.h"

// The options that the programs, the library and Python share.
namespace plml {

/// A width and a height, such as 8x8.
std::array<int, 2> parse_sides(const std::string& flag, const std::string& text, Interval allowed);

/// What the columns mean, and which classes are used.
std::vector<Option> data_options(OpenRequest& open);
std::vector<Option> setting_options(OpenRequest& open);

/// What to change in the view that a project opens with.
struct ViewRequest {
    std::optional<bool> three_d;
    std::optional<bool> slice;
    std::optional<int> selected_row;
    std::optional<LayerSet> layers;
    std::optional<EllipseSize> ellipse_size;
    std::optional<int> anchor;
    std::vector<std::string> methods;

    /// Throws InputError.
    void adjust(ProjectFile& saved) const;
};

std::vector<Option> options_of(ViewRequest& view);

/// For a caller that has names and values in place of flags. A name may have _ for -. Throws InputError.
void take_options(const std::vector<Option>& options, const SettingTexts& given);
/// With the remedies spelled as such a caller gives them.
std::string with_options(Message message);

}  // namespace plml

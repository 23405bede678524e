#include "core/texts/html.h"

#include "core/base/text.h"
#include "core/storage/project_file.h"

#include <fmt/format.h>

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

namespace plml {
namespace {

std::string image_html(const Raster& image, Index width, Index height) {
    std::string png;
    const auto append = [](void* to, void* bytes, int size) {
        static_cast<std::string*>(to)->append(static_cast<char*>(bytes), size);
    };
    stbi_write_png_to_func(append, &png, image.width, image.height, 4, rgba_bytes(image).data(), 0);
    return fmt::format("<img alt='' width='{}' height='{}' src='data:image/png;base64,{}'>", width, height,
                       to_base64(png));
}

}  // namespace

double rounded_to(double value, int digits) {
    // Adding 0 turns −0 into 0.
    return parse_number(fmt::format("{:.{}g}", value, digits)).value_or(value) + 0.0;
}

std::string short_number(double value, int digits) {
    return fmt::format("{:.{}g}", rounded_to(value, digits), std::max(digits, 6));
}

std::string colour_text(const Rgb& colour) {
    return fmt::format("#{:06x}", colour.packed() & 0xffffff);
}

std::string user_html(std::string_view text, int most) {
    std::vector<std::size_t> starts;
    for (std::size_t i = 0; i < text.size() && std::ssize(starts) <= most; ++i) {
        if ((text[i] & 0xc0) != 0x80) starts.push_back(i);
    }
    return std::ssize(starts) > most ? html_text(printable(text.substr(0, starts[most - 1]))) + "…"
                                     : html_text(printable(text));
}

std::string coloured(const std::string& html, const Rgb& colour) {
    return "<span style='color:" + colour_text(colour) + "'>" + html + "</span>";
}

std::string footnote(const std::string& html, const Palette& palette) {
    return "<small>" + coloured(html, palette.muted()) + "</small>";
}

std::string table_row(const std::vector<std::string>& cells, const std::string& cell_attributes) {
    const std::string start = "<td " + cell_attributes + ">";
    return "<tr>" + start + joined(cells, "</td>" + start) + "</td></tr>";
}

std::string class_html(const Schema& schema, int label, const Palette& palette, int most) {
    return coloured("&#9679;", palette.of_class(label)) + "&nbsp;" + user_html(schema.classes[label], most);
}

std::string row_html(const PlacedRows& placed, Index row) {
    const std::string ids = placed.id_text(row);
    return row_name(placed.ids[row]) + (ids.empty() ? "" : " (" + user_html(ids) + ")");
}

std::string row_link(int id) {
    return fmt::format("<a href='{}'>{}</a>", id, joined(split(ascii_lower(row_name(id)), ' '), "&nbsp;"));
}

std::string picture_html(const Raster& picture, int side) {
    const int longer = std::max(picture.width, picture.height);
    const int width = std::max(1, side * picture.width / longer);
    const int height = std::max(1, side * picture.height / longer);
    // Twice as large, for screens with dense pixels.
    Raster large{2 * width, 2 * height};
    for (int y = 0; y < large.height; ++y) {
        for (int x = 0; x < large.width; ++x)
            large.pixels.push_back(
                picture.at(x * picture.width / large.width, y * picture.height / large.height));
    }
    return image_html(large, width, height);
}

std::string bar_html(double pixels, const Rgb& colour) {
    return image_html({1, 1, 1, {colour.packed()}}, std::max(1L, std::lround(pixels)), 8);
}

std::vector<std::uint8_t> rgba_bytes(const Raster& raster) {
    std::vector<std::uint8_t> bytes(4 * raster.pixels.size());
    std::uint8_t* next = bytes.data();
    for (const std::uint32_t pixel : raster.pixels) {
        for (const int shift : {16, 8, 0, 24}) *next++ = static_cast<std::uint8_t>(pixel >> shift);
    }
    return bytes;
}

}  // namespace plml

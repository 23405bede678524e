#include "ui/export/gif.h"

#include "core/base/matrix.h"

#include <cgif.h>
#include <libimagequant.h>

#include <span>

namespace plml {

namespace {

/// 255 colours for some sample frames. The 256th is the encoder's, for pixels that stay as they were.
class GifPalette {
public:
    explicit GifPalette(const std::vector<QImage>& samples) {
        liq_set_max_colors(options_.get(), 255);
        const Owned<liq_histogram> histogram(liq_histogram_create(options_.get()), liq_histogram_destroy);
        for (const QImage& sample : samples) {
            with_pixels(sample, [&](liq_image* pixels) {
                return liq_histogram_add_image(histogram.get(), options_.get(), pixels);
            });
        }
        liq_result* result = nullptr;
        require_done(liq_histogram_quantize(histogram.get(), options_.get(), &result));
        result_.reset(result);
        // Dithering would make still areas flicker, and the file large.
        liq_set_dithering_level(result, 0);
        const liq_palette& palette = *liq_get_palette(result);
        for (const liq_color& colour : std::span(palette.entries).first(palette.count))
            colours_.insert(colours_.end(), {colour.r, colour.g, colour.b});
    }

    std::vector<std::uint8_t>& colours() { return colours_; }

    std::vector<std::uint8_t> entries(const QImage& image) const {
        std::vector<std::uint8_t> indexed(Index{image.width()} * image.height());
        with_pixels(image, [&](liq_image* pixels) {
            return liq_write_remapped_image(result_.get(), pixels, indexed.data(), indexed.size());
        });
        return indexed;
    }

private:
    template <class T>
    using Owned = std::unique_ptr<T, void (*)(T*)>;

    static void require_done(liq_error status) {
        if (status != LIQ_OK) throw std::runtime_error("The GIF's colours cannot be chosen.");
    }

    void with_pixels(const QImage& image, const std::function<liq_error(liq_image*)>& use) const {
        const QImage rgba = image.convertToFormat(QImage::Format_RGBA8888);
        const Owned<liq_image> pixels(
            liq_image_create_rgba(options_.get(), rgba.constBits(), rgba.width(), rgba.height(), 0),
            liq_image_destroy);
        require_done(use(pixels.get()));
    }

    Owned<liq_attr> options_{liq_attr_create(), liq_attr_destroy};
    Owned<liq_result> result_{nullptr, liq_result_destroy};
    std::vector<std::uint8_t> colours_;
};

}  // namespace

void write_gif(int count, const std::function<GifFrame(int)>& frame_at, const Sink& sink,
               const Control& control) {
    const std::vector<QImage> samples{frame_at(count - 1).image, frame_at(count / 2).image,
                                      frame_at(0).image};
    GifPalette palette(samples);
    std::string bytes;
    CGIF_Config config{};
    config.pGlobalPalette = palette.colours().data();
    config.numGlobalPaletteEntries = static_cast<std::uint16_t>(palette.colours().size() / 3);
    config.attrFlags = CGIF_ATTR_IS_ANIMATED;
    config.width = static_cast<std::uint16_t>(samples.front().width());
    config.height = static_cast<std::uint16_t>(samples.front().height());
    config.pContext = &bytes;
    config.pWriteFn = [](void* context, const std::uint8_t* data, std::size_t size) {
        static_cast<std::string*>(context)->append(reinterpret_cast<const char*>(data), size);
        return 0;
    };
    std::unique_ptr<CGIF, int (*)(CGIF*)> gif(cgif_newgif(&config), cgif_close);
    if (!gif) throw std::runtime_error("The GIF cannot be started.");
    for (int i = 0; i < count; ++i) {
        control.report("Drawing frames", static_cast<double>(i) / count);
        const auto [image, milliseconds] = frame_at(i);
        std::vector<std::uint8_t> entries = palette.entries(image);
        CGIF_FrameConfig frame{};
        frame.pImageData = entries.data();
        frame.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
        frame.delay = static_cast<std::uint16_t>(milliseconds / 10);
        if (cgif_addframe(gif.get(), &frame) != 0)
            throw std::runtime_error("A frame of the GIF cannot be encoded.");
    }
    if (cgif_close(gif.release()) != 0) throw std::runtime_error("The GIF cannot be finished.");
    sink(bytes);
}

}  // namespace plml

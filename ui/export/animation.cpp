#include "ui/export/animation.h"

#include "core/live/recording.h"

#include <cgif.h>

#include <algorithm>

namespace plml {
namespace {

/// 255 colours for some sample frames. The 256th is the encoder's, for pixels that stay as they were.
class GifPalette {
public:
    explicit GifPalette(const std::vector<QImage>& samples) {
        std::vector<Eigen::Array4d> sums(bins, Eigen::Array4d::Zero());
        for (const QImage& image : samples) {
            for (const QRgb pixel : pixels_of(image))
                sums[bin_of(pixel)] += Eigen::Array4d(qRed(pixel), qGreen(pixel), qBlue(pixel), 1);
        }
        std::vector<double> errors(bins, 1e9);
        for (int entry = 0; entry < 255; ++entry) {
            // Each new colour goes where the most error is, damped so that rare marks get theirs too.
            const auto need = [&](int bin) { return errors[bin] * std::sqrt(sums[bin][3]); };
            int neediest = 0;
            for (int bin = 1; bin < bins; ++bin) neediest = need(bin) > need(neediest) ? bin : neediest;
            const Eigen::Array3d colour = sums[neediest].head<3>() / std::max(1.0, sums[neediest][3]);
            for (const double channel : colour)
                colours_.push_back(static_cast<std::uint8_t>(std::lround(channel)));
            for (int bin = 0; bin < bins; ++bin) {
                const Eigen::Array3d middle(8 * (bin >> 10) + 4, 8 * (bin >> 5 & 31) + 4, 8 * (bin & 31) + 4);
                const double error = bin == neediest ? 0 : (middle - colour).square().sum();
                if (error < errors[bin]) entry_of_bin_[bin] = static_cast<std::uint8_t>(entry);
                errors[bin] = std::min(errors[bin], error);
            }
        }
    }

    std::vector<std::uint8_t>& colours() { return colours_; }

    std::vector<std::uint8_t> entries(const QImage& image) const {
        std::vector<std::uint8_t> indexed(pixels_of(image).size());
        std::ranges::transform(pixels_of(image), indexed.begin(),
                               [this](QRgb pixel) { return entry_of_bin_[bin_of(pixel)]; });
        return indexed;
    }

private:
    static constexpr int bins = 1 << 15;
    static int bin_of(QRgb pixel) {
        return qRed(pixel) >> 3 << 10 | qGreen(pixel) >> 3 << 5 | qBlue(pixel) >> 3;
    }
    static std::span<const QRgb> pixels_of(const QImage& image) {
        return {reinterpret_cast<const QRgb*>(image.constBits()),
                static_cast<std::size_t>(image.width()) * image.height()};
    }

    std::vector<std::uint8_t> colours_;
    std::vector<std::uint8_t> entry_of_bin_ = std::vector<std::uint8_t>(bins);
};

QImage frame_image(Figure figure, const std::shared_ptr<const TrainingResult>& frame,
                   const Control& control) {
    const Pane last = figure.panes.back();
    const auto snapshot = last.snapshot->with_fit(make_fit(frame, *last.snapshot->placed, true, control));
    figure.panes = {pane_for(snapshot, last.method)};
    figure.view.comparison = Comparison::none;
    return figure_image(figure, control);
}

}  // namespace

void write_training_animation(const Figure& figure, const Sink& sink, const Control& control) {
    const Recording frames = record_training(figure.panes.back().snapshot->project, control);
    const Control quiet = control.silent();
    GifPalette palette({frame_image(figure, frames.front(), quiet),
                        frame_image(figure, frames[frames.size() / 2], quiet),
                        frame_image(figure, frames.back(), quiet)});

    std::string bytes;
    CGIF_Config config{};
    config.pGlobalPalette = palette.colours().data();
    config.numGlobalPaletteEntries = static_cast<std::uint16_t>(palette.colours().size() / 3);
    config.attrFlags = CGIF_ATTR_IS_ANIMATED;
    config.width = static_cast<std::uint16_t>(figure.size.width());
    config.height = static_cast<std::uint16_t>(figure.size.height());
    config.pContext = &bytes;
    config.pWriteFn = [](void* context, const std::uint8_t* data, std::size_t size) {
        static_cast<std::string*>(context)->append(reinterpret_cast<const char*>(data), size);
        return 0;
    };
    std::unique_ptr<CGIF, int (*)(CGIF*)> gif(cgif_newgif(&config), cgif_close);
    if (!gif) throw std::runtime_error("The GIF cannot be started.");
    for (std::size_t i = 0; i < frames.size();) {
        control.report("Drawing frames", static_cast<double>(i) / static_cast<double>(frames.size()));
        std::vector<std::uint8_t> entries = palette.entries(frame_image(figure, frames[i], quiet));
        // Quick iterations share a frame, which keeps the file small.
        int milliseconds = frame_milliseconds(*frames[i++]);
        while (milliseconds < 200 && i < frames.size() && frames[i]->stage == frames[i - 1]->stage)
            milliseconds += frame_milliseconds(*frames[i++]);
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

#include "ui/export/animation.h"

#include "core/base/matrix.h"
#include "core/base/text.h"
#include "core/evaluate/sweep.h"
#include "core/live/live_training.h"
#include "core/scene/layer.h"
#include "core/scene/scene.h"
#include "core/scene/volume_scene.h"

#include <cgif.h>
#include <fmt/format.h>
#include <libimagequant.h>

#include <QImage>
#include <algorithm>
#include <numbers>
#include <span>

namespace plml {
namespace {

struct GifFrame {
    QImage image;
    int milliseconds = 0;
};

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

/// A looping GIF. The last, the middle and the first frame are asked for once more beforehand, for their
/// colours.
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

class Animator {
public:
    Animator(Figure figure, const Sink& sink, const Control& control)
        : figure_(std::move(figure)), sink_(sink), control_(control), quiet_(control.silent()) {
        const auto snapshot = figure_.panes.back().snapshot;
        figure_.panes = {
            own_ = settled(pane_for(snapshot, snapshot->project.settings.method), figure_.view, quiet_)};
        figure_.view.comparison = Comparison::none;
    }

    void training() {
        const Recording all = record_training(project(), control_);
        // Quick iterations share a frame, which keeps the file small.
        Recording frames;
        std::vector<int> delays;
        for (const auto& frame : all) {
            if (frames.empty() || delays.back() >= 200 || frames.back()->stage != frame->stage) {
                frames.push_back(frame);
                delays.push_back(0);
            }
            delays.back() += frame_milliseconds(*frame);
        }
        const ViewState view = figure_.view;
        for (const Stage stage : {Stage::weights, Stage::metrics}) keep_legend_room(emphasising(view, stage));
        write(static_cast<int>(frames.size()), [&](int i) {
            figure_.view = emphasising(view, frames[i]->stage);
            show(own_.snapshot->with_fit(make_fit(frames[i], *own_.snapshot->placed, true, quiet_)), i > 0);
            return delays[i];
        });
    }

    void sweep(const SettingSpec& spec) {
        const std::vector<double> values = slider_axis(spec, 15).values;
        figure_.panes.back().ghost = own_.fit();
        keep_legend_room(emphasising(figure_.view, spec));
        write(static_cast<int>(values.size()), [&](int i) {
            show(std::make_shared<Snapshot>(trained_snapshot(
                     with_settings(project(), with_value(project().settings, spec, values[i])), quiet_)),
                 false);
            figure_.panes.back().title += fmt::format("   {} {}", spec.title, spec.text(values[i]));
            // Only there does a ghost help: it also fixes the scale.
            if (figure_.view.ghost_layer == Layer::weights) figure_.panes.back().ghost = own_.fit();
            return i == 0 || i + 1 == std::ssize(values) ? 1200 : 450;
        });
    }

    /// Each method stays a while, and fades into the next.
    void methods() {
        constexpr int steps = 5;
        keep_legend_room(figure_.view);
        std::vector<QImage> images;
        for (const Method method : compared_methods(figure_.view.methods, own_.method)) {
            Project changed = project();
            changed.settings.method = method;
            show(std::make_shared<Snapshot>(trained_snapshot(changed, control_)), false);
            images.push_back(figure_image(figure_, quiet_));
        }
        const auto frame_at = [&](int i) {
            GifFrame frame{images[i / steps], i % steps == 0 ? 1800 : 70};
            QPainter painter(&frame.image);
            painter.setOpacity(static_cast<double>(i % steps) / steps);
            painter.drawImage(0, 0, images[(i / steps + 1) % images.size()]);
            painter.end();
            return frame;
        };
        write_gif(steps * static_cast<int>(images.size()), frame_at, sink_, control_);
    }

    /// There and back, around the probe or else around the first anchor.
    void warp() {
        constexpr int steps = 32;
        if (figure_.view.probe.empty() && figure_.view.close_up_row == 0)
            figure_.view.place_probe(own_.snapshot->placed->space.to_data(own_.fit()->model().anchors.row(0)),
                                     true);
        keep_legend_room(figure_.view);
        write(steps, [&](int i) {
            figure_.view.set_warp((1 - std::cos(2 * std::numbers::pi * i / steps)) / 2);
            return i % (steps / 2) == 0 ? 1300 : 70;
        });
    }

    void turn() {
        constexpr int steps = 60;
        keep_legend_room(figure_.view);
        const QSizeF room =
            QSizeF(figure_.size - QSize(0, figure_.least_legend_height)) / figure_.style.magnification;
        // From far enough for the box's widest side.
        const std::vector<Interval> box = view_box(*volume_projection(own_.input(figure_.view)));
        const Camera usual =
            Perspective(camera_for(box, usual_viewpoint, room.width(), room.height()), 1, 1).zoomed(0.88);
        const Perspective start(figure_.view.camera.value_or(usual), 1, 1);
        write(steps, [&](int i) {
            figure_.view.move_camera(
                start.orbited(2 * std::numbers::pi * i / steps / radians_for_a_pixel, 0));
            return 110;
        });
    }

private:
    const Project& project() const { return own_.snapshot->project; }

    void keep_legend_room(const ViewState& view) {
        figure_.view = view;
        figure_.least_legend_height = legend_room(figure_, quiet_);
    }

    /// On the embedding, each layout goes on from the one before.
    void show(std::shared_ptr<const Snapshot> snapshot, bool as_draft) {
        const Method method = snapshot->project.settings.method;
        const Pane& before = figure_.panes.back();
        if (const auto earlier = before.snapshot->layouts[before.method])
            snapshot = with_layout(*snapshot, method,
                                   {.axes = earlier->axes(), .earlier = earlier, .draft = as_draft}, quiet_);
        figure_.panes = {pane_for(snapshot, method)};
    }

    /// `prepare` sets the figure up for a frame, and says for how many milliseconds.
    void write(int count, const std::function<int(int)>& prepare) {
        const auto frame_at = [&](int i) {
            const int milliseconds = prepare(i);
            return GifFrame{figure_image(figure_, quiet_), milliseconds};
        };
        write_gif(count, frame_at, sink_, control_);
    }

    Figure figure_;
    const Sink& sink_;
    Control control_;
    Control quiet_;
    Pane own_;
};

}  // namespace

std::vector<AnimationKind> animation_kinds(const Figure& figure) {
    const Snapshot& snapshot = *figure.panes.back().snapshot;
    std::vector<AnimationKind> kinds{{"training", "The training"}, {"methods", "A change of method"}};
    if (shows_3d(*snapshot.placed, figure.view)) {
        kinds.push_back({"turn", "A turn"});
    } else if (!shows_embedding(*snapshot.placed, figure.view) && snapshot.placed->points.cols() > 1) {
        kinds.push_back({"warp", "The warp"});
    }
    for (const SettingSpec& spec : setting_specs()) {
        if (spec.sweepable && setting_applies(spec, snapshot.project.settings.method))
            kinds.push_back({std::string(spec.name), "The slider " + to_qt(spec.title)});
    }
    return kinds;
}

void write_animation(Figure figure, const std::string& kind, const Path& path, const Control& control) {
    require_ending(path, {".gif"});
    if (figure.panes.empty() || !figure.panes.back().snapshot->fit())
        throw InputError("There is no model to animate.");
    std::vector<std::string> names;
    for (const AnimationKind& known : animation_kinds(figure)) names.push_back(known.name);
    if (std::ranges::count(names, kind) == 0)
        throw InputError(fmt::format("This view has no animation {}. It has {}.", in_quotes(kind),
                                     listed(names, names.size())));
    const std::map<std::string, void (Animator::*)()> stories{{"training", &Animator::training},
                                                              {"methods", &Animator::methods},
                                                              {"warp", &Animator::warp},
                                                              {"turn", &Animator::turn}};
    write_file(path, [&](const Sink& sink) {
        Animator animator(std::move(figure), sink, control);
        stories.contains(kind) ? (animator.*stories.at(kind))() : animator.sweep(setting_spec(kind));
    });
}

}  // namespace plml

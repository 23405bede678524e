#include "core/base/text.h"
#include "core/data/columns.h"
#include "core/scene/layer.h"
#include "ui/kit/widgets.h"
#include "ui/views/view_controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSlider>
#include <utility>

namespace plml {
namespace {

/// A drop-down of all that the points can be coloured by, which follows the view and the data's columns.
QComboBox* colour_choice(QtSession& session) {
    constexpr int first_column = static_cast<int>(Colouring::By::column);
    const auto columns = std::make_shared<std::vector<std::string>>();
    const auto choose = [columns, &session](int choice) {
        session.send(&ViewState::colour_points,
                     choice < first_column
                         ? Colouring{static_cast<Colouring::By>(choice)}
                         : Colouring{Colouring::By::column, columns->at(choice - first_column)});
    };
    // In the order of `Colouring::By`.
    QComboBox* box = narrow_drop_down(
        "Colour by", {"Colour by class", "Colour by right or wrong", "Colour by anchor weight"}, choose);
    ignore_wheel_unless_focused(box);
    const auto show_choice = [box, columns, &session] {
        const Colouring& colouring = session.frame().view.colouring;
        const auto column = std::ranges::find(*columns, colouring.column);
        if (colouring.by != Colouring::By::column) {
            box->setCurrentIndex(static_cast<int>(colouring.by));
        } else {
            box->setCurrentIndex(
                column == columns->end() ? 0 : first_column + static_cast<int>(column - columns->begin()));
        }
    };

    session.follow(changed::project, box, [box, columns, &session] {
        std::vector<std::string> names;
        for (const Column& column : columns_of(session.frame().project.data->schema))
            names.push_back(column.name);
        if (std::exchange(*columns, names) == names) return;
        while (box->count() > first_column) box->removeItem(box->count() - 1);
        for (const std::string& name : names) box->addItem("Colour by " + to_qt(printable(name)));
    });
    session.follow(changed::project | changed::view, box, show_choice);
    return box;
}

QWidget* look_slider(QtSession& session, const QString& name, double ViewState::* look) {
    constexpr int steps = 20;
    auto* slider = new JumpingSlider;
    slider->setAccessibleName(name);
    slider->setRange(0, steps);
    slider->setValue(steps / 2);
    ignore_wheel_unless_focused(slider);
    QObject::connect(slider, &QSlider::valueChanged, slider, [&session, look](int position) {
        session.send(&ViewState::adjust, look, static_cast<double>(position) / steps);
    });
    session.follow(changed::view, slider, [&session, slider, look] {
        const QSignalBlocker quiet(slider);
        slider->setValue(qRound(steps * session.frame().view.*look));
    });
    return holding(row_of({{new QLabel(name), 1}, {slider, 1}}, {0, 2, 0, 0}));
}

/// These are folded away, so that the first screen stays calm.
constexpr std::array further_layers{Layer::confidence, Layer::flow,    Layer::margins,
                                    Layer::graph,      Layer::changes, Layer::disagreement};

/// A switch for each layer, with the layer's choices beside it.
class LayersPanel final : public SessionWidget {
public:
    explicit LayersPanel(QtSession& session) : SessionWidget(session) {
        auto* grid = new QGridLayout(this);
        grid->setContentsMargins({});
        grid->setVerticalSpacing(0);
        grid->setColumnStretch(0, 1);

        for (const Layer layer : all_layers) {
            const LayerSpec& spec = layer_spec(layer);
            auto* box = switches_.emplace_back(new QCheckBox(to_qt(spec.title)));
            box->setObjectName("layer " + to_qt(spec.name));
            box->setToolTip(plain_tooltip(to_qt(spec.help)));
            connect(box, &QCheckBox::clicked, this,
                    [&session, layer](bool on) { session.send(&ViewState::show_layer, layer, on); });
            if (std::ranges::count(further_layers, layer) > 0) continue;
            const int line = grid->rowCount();
            const bool has_choice = layer == Layer::weights || layer == Layer::ellipses;
            grid->addWidget(box, line, 0, 1, has_choice ? 1 : 2);
            if (has_choice) grid->addWidget(layer == Layer::weights ? anchor_ : place_, line, 1);
            if (layer != Layer::ellipses && layer != Layer::regions) continue;
            QWidget* below = layer == Layer::ellipses ? static_cast<QWidget*>(size_) : opacity_;
            grid->addLayout(row_of({Spacing{18}, below}), line + 1, 0, 1, 2);
        }
        grid->addWidget(more_, grid->rowCount(), 0, 1, 2);
        for (const Layer layer : further_layers) more_->add(switches_[static_cast<std::size_t>(layer)]);
        more_->add(baseline_);
        QComboBox* colours = colour_choice(session);
        more_->add(colours);
        for (const auto& [name, look] :
             {std::pair{"Point size", &ViewState::point_size}, {"Point opacity", &ViewState::point_opacity}})
            more_->add(look_slider(session, name, look));
        const std::array<QWidget*, layer_options.size()> options{colours, anchor_,  place_,
                                                                 size_,   opacity_, baseline_};
        for (std::size_t i = 0; i < options.size(); ++i)
            options.at(i)->setToolTip(plain_tooltip(layer_options.at(i).second));

        session.follow(changed::view | changed::shown, this, &LayersPanel::refresh);
    }

private:
    static QComboBox* add_choice(const QString& name, const QStringList& items,
                                 const std::function<void(int)>& apply) {
        QComboBox* box = named(name, drop_down(name, items, apply));
        ignore_wheel_unless_focused(box);
        return box;
    }

    void refresh() {
        const ViewState& view = frame().view;
        for (std::size_t i = 0; i < switches_.size(); ++i) {
            switches_[i]->setChecked(view.layers.has(all_layers.at(i)));
            const LayerSpec& spec = layer_spec(all_layers.at(i));
            switches_[i]->setVisible(!spec.needs.map || frame().shows_map());
            switches_[i]->setEnabled((!spec.needs.flat_projection || !frame().shows_embedding()) &&
                                     (!spec.draw_marks || !frame().shows_close_up()));
        }
        const auto fit = frame().shown_fit();
        const int anchors = fit ? static_cast<int>(fit->model().anchors.rows()) : 0;
        while (anchor_->count() > anchors + 1) anchor_->removeItem(anchor_->count() - 1);
        while (anchor_->count() < anchors + 1) anchor_->addItem(QString::number(anchor_->count()));
        anchor_->setCurrentIndex(view.anchor >= 0 && view.anchor < anchors ? view.anchor + 1 : 0);
        place_->setCurrentIndex(static_cast<int>(view.ellipse_place));
        size_->setCurrentIndex(static_cast<int>(view.ellipse_size));

        opacity_->setVisible(frame().shows_3d() && view.layers.has(Layer::regions));
        place_->setEnabled(switches_[static_cast<std::size_t>(Layer::ellipses)]->isEnabled());
        size_->setEnabled(place_->isEnabled() && view.layers.has(Layer::ellipses));
        if (std::exchange(baselines_, view.methods) != view.methods) {
            baseline_->clear();
            for (const Method method : baselines_)
                baseline_->addItem("against " + to_qt(method_title(method)), static_cast<int>(method));
        }
        baseline_->setCurrentIndex(baseline_->findData(static_cast<int>(view.baseline)));
        baseline_->setVisible(needs_baseline(view.layers));
        const bool uses_more =
            view.colouring != Colouring() ||
            std::ranges::any_of(further_layers, [&](Layer layer) { return view.layers.has(layer); });
        if (!std::exchange(uses_more_, uses_more) && uses_more) more_->set_open(true);
    }

    std::vector<QCheckBox*> switches_;
    QComboBox* anchor_ = add_choice("Weight field of", {"all"}, [this](int choice) {
        session_.send(&ViewState::show_weights_of, choice - 1);
    });
    QComboBox* place_ = add_choice("Ellipses at", {"anchors", "grid", "points", "basis"}, [this](int choice) {
        session_.send(&ViewState::show_ellipses_at, static_cast<EllipsePlace>(choice));
    });
    QComboBox* baseline_ = add_choice("Baseline", {}, [this](int choice) {
        session_.send(&ViewState::choose_baseline, static_cast<Method>(baseline_->itemData(choice).toInt()));
    });
    MethodSet baselines_;
    QComboBox* size_ = add_choice(
        "Ellipse size", {"of equal area", "of relative size", "at d² = 1"},
        [this](int choice) { session_.send(&ViewState::size_ellipses, static_cast<EllipseSize>(choice)); });
    QWidget* opacity_ = look_slider(session_, "Opacity", &ViewState::surface_opacity);
    Section* more_ = new Section("More", false);
    bool uses_more_ = false;
};

}  // namespace

QWidget* layers_panel(QtSession& session) {
    return new LayersPanel(session);
}

}  // namespace plml

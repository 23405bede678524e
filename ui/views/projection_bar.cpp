
#include "core/scene/scene.h"
#include "core/scene/slice.h"
#include "ui/kit/texts.h"
#include "ui/kit/widgets.h"
#include "ui/views/view_controls.h"

#include <QComboBox>
#include <QPushButton>
#include <QStandardItemModel>
#include <QToolButton>

namespace plml {
namespace {

/// While a slice is shown: which axes, and through which point.
class SliceBar final : public SessionWidget {
public:
    explicit SliceBar(QtSession& session) : SessionWidget(session) {
        kind_ = narrow_drop_down("Kind of axes", {"Columns", "Components"}, [this](int choice) {
            choose([&](SliceChoice& slice) {
                slice = {.components = choice == 1, .axes = {-1, -1, -1}, .through_row = slice.through_row};
            });
        });
        kind_->setToolTip(
            "<qt>Show the data's columns, or its principal components. With PCA on, the model has only "
            "components.</qt>");
        const std::array names{"Horizontal axis", "Vertical axis", "Third axis"};
        for (std::size_t a = 0; a < axes_.size(); ++a) {
            axes_[a] = narrow_drop_down(names[a], {}, [this, a](int) {
                choose([&](SliceChoice& slice) {
                    const int wanted = axes_[a]->currentData().toInt();
                    std::ranges::replace(slice.axes, wanted, int{slice.axes[a]});
                    slice.axes[a] = wanted;
                });
            });
        }
        const auto choose_through = [this](int choice) {
            const std::vector<int>& selection = frame().view.selection;
            choose([&](SliceChoice& slice) {
                if (choice < 2) slice.through_row = choice == 1 && !selection.empty() ? selection.front() : 0;
            });
        };
        through_ = narrow_drop_down("Slice through", {"through the mean", "through the selected row"},
                                    choose_through);
        through_->setToolTip(
            "<qt>Where the other columns are held. Select a point to slice through it.</qt>");
        train_ = push_button(
            "Train on these", [this] { train_on_visible(); },
            "Train on just the columns that are the axes, so that the picture is the whole model. Undo "
            "brings "
            "the others back.");
        train_->setObjectName("train on visible");
        setLayout(
            row_of({{kind_, 3}, {axes_[0], 4}, {axes_[1], 4}, {axes_[2], 4}, {through_, 4}, train_}, {}, 4));
        session.follow(changed::shown | changed::view, this, &SliceBar::refresh);
        hide();
    }

private:
    void refresh() {
        const auto snapshot = frame().shown;
        if (!snapshot) return;
        const PlacedRows& placed = *snapshot->placed;
        const ViewState& view = frame().view;
        const Index shown_axes = frame().shows_3d() ? 3 : 2;
        setVisible(placed.points.cols() > shown_axes && !frame().shows_embedding() &&
                   !frame().shows_close_up());
        if (isHidden()) return;

        const SliceChoice slice = valid_choice(placed, view.slice);
        kind_->setCurrentIndex(slice.components ? 1 : 0);
        kind_->setEnabled(placed.space.keeps_columns());
        const auto choices = axis_choices(placed, slice.components);
        for (std::size_t a = 0; a < axes_.size(); ++a) {
            if (choices != listed_) {
                axes_[a]->clear();
                for (const auto& [position, name] : choices)
                    axes_[a]->addItem(slice.components ? QString("PC %1").arg(position + 1) : to_qt(name),
                                      position);
            }
            axes_[a]->setCurrentIndex(axes_[a]->findData(slice.axes[a]));
        }
        listed_ = choices;
        axes_[2]->setVisible(frame().shows_3d());
        through_->removeItem(2);
        if (slice.through_row != 0) through_->addItem("through " + row_title(slice.through_row).toLower());
        through_->setCurrentIndex(slice.through_row != 0 ? 2 : 0);
        static_cast<QStandardItemModel*>(through_->model())->item(1)->setEnabled(!view.selection.empty());
        train_->setEnabled(!slice.components);
    }

    void choose(const std::function<void(SliceChoice&)>& change) {
        const auto snapshot = frame().shown;
        if (!snapshot) return;
        const SliceChoice before = valid_choice(*snapshot->placed, frame().view.slice);
        SliceChoice wanted = before;
        change(wanted);
        session_.send(&ViewState::choose_slice, before, wanted);
    }

    void train_on_visible() {
        const auto snapshot = frame().shown;
        if (!snapshot || snapshot->project.data->schema.features != frame().project.data->schema.features)
            return;
        const SliceChoice slice = valid_choice(*snapshot->placed, frame().view.slice);
        std::vector<int> features(slice.axes.begin(), slice.axes.begin() + (frame().shows_3d() ? 3 : 2));
        std::erase(features, -1);
        if (slice.components) return;
        session_.edit("Train on the visible columns", with_features, features);
        session_.send(&Status::remark, "Training on the visible columns only. Undo brings the others back.");
    }

    QComboBox* kind_;
    std::array<QComboBox*, 3> axes_{};
    QComboBox* through_;
    QPushButton* train_;
    std::vector<std::pair<int, std::string>> listed_;
};

/// Above the view, for data with more columns than it has axes: the embedding or a slice, and that slice's
/// choices.
class ProjectionBar final : public SessionWidget {
public:
    explicit ProjectionBar(QtSession& session) : SessionWidget(session) {
        setLayout(row_of({embedding_, slice_, Spacing{4}, {new SliceBar(session), 100}, Stretch{1}},
                         {6, 3, 6, 3}, 2));
        session.follow(changed::shown | changed::view, this, &ProjectionBar::refresh);
        hide();
    }

private:
    QToolButton* add_switch(const QString& name, const QString& help, ProjectionKind kind) {
        auto* button = named(name, new QToolButton);
        button->setText(name);
        button->setToolTip(plain_tooltip(help));
        button->setCheckable(true);
        button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
        connect(button, &QToolButton::clicked, this, [this, kind] {
            session_.send(&ViewState::choose_projection, kind);
            refresh();
        });
        return button;
    }

    void refresh() {
        const auto snapshot = frame().shown;
        if (!snapshot) return;
        const PlacedRows& placed = *snapshot->placed;
        const bool close_up = frame().shows_close_up();
        setVisible(placed.points.cols() > (frame().shows_3d() ? 3 : 2));
        embedding_->setVisible(can_embed(placed));
        slice_->setVisible(can_embed(placed) || close_up);
        embedding_->setChecked(frame().shows_embedding());
        slice_->setChecked(!frame().shows_embedding() && !close_up);
        // The dark theme hardly shows which button is down.
        for (QToolButton* button : {embedding_, slice_}) {
            QFont font;
            font.setBold(button->isChecked());
            button->setFont(font);
        }
    }

    QToolButton* embedding_ =
        add_switch("Embedding", "All columns at once: rows that are neighbours for the model lie together.",
                   ProjectionKind::embedding);
    QToolButton* slice_ = add_switch(
        "Slice", "A flat cut along columns or components. It is exact, but most rows lie outside it.",
        ProjectionKind::slice);
};

}  // namespace

QWidget* projection_bar(QtSession& session) {
    return new ProjectionBar(session);
}

}  // namespace plml

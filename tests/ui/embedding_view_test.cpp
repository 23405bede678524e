#include "tests/support/registry.h"
#include "tests/support/window.h"
#include "ui/export/animation.h"
#include "ui/kit/texts.h"

#include <QSignalSpy>

namespace plml::test {

class EmbeddingViewTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<const Layout> drawn(const Window& window, std::size_t map = 0) {
        return window.views().map(map).renderer().picture()->scene.input.layout;
    }

    static QPointF place_on_map(const Window& window, const Vector& place) {
        const Matrix pixel = window.map_geometry().pixels_of_places(place);
        return window.views().map().map_rect().topLeft() + QPointF(pixel(0, 0), pixel(0, 1));
    }

    static QString text_of(const Window& window, const QString& label) {
        return window.find<QLabel>(label)->text();
    }

    /// Equal but for a turn or a mirroring.
    static bool is_cold(const Layout& layout) {
        const Matrix cold = make_layout({layout.placed, layout.fit, layout.axes()}).embedding->places();
        const Matrix& shown = layout.embedding->places();
        return product(cold, best_turn(cold, shown)).isApprox(shown, 1e-6);
    }

private slots:
    static void a_wide_table_opens_in_the_embedding_and_the_slice_is_one_click_away() {
        Window window;
        window.trigger("example wine");
        QVERIFY(drawn(window)->fit == window.fit() && is_cold(*drawn(window)));
        QVERIFY(window.map_geometry().projection().caption().find("% consistent") != std::string::npos);
        QVERIFY(window.views().map().tooltip_at({200, 10}).contains("held-out rows"));
        QVERIFY(!window.find<QWidget>("layer ellipses")->isEnabled());
        const auto layout = drawn(window);
        window.click("Slice");
        QVERIFY(!drawn(window) && window.map_geometry().projection().is_flat());
        window.click("Embedding");
        QVERIFY(drawn(window) == layout);
    }

    static void another_method_glides_and_a_drag_ends_on_the_cold_layout() {
        Window window;
        window.trigger("example wine");
        const auto first = drawn(window);
        bool glided = false;
        window.session().follow(changed::layouts, &window, [&] {
            const auto& layout = window.frame().panes.back().snapshot->layouts[Method::euclidean];
            glided = glided || (layout && layout->state == Layout::State::moving);
        });
        window.click("euclidean");
        QVERIFY(glided && drawn(window)->fit == window.fit() && is_cold(*drawn(window)));
        window.click("plml");
        QVERIFY(drawn(window) == first);

        Token gesture = window.session().begin_gesture();
        window.session().send(&Document::edit_settings, "Drag",
                              [](Settings& settings) { settings.lambda2 = 20; });
        window.settle();
        QVERIFY(drawn(window)->state == Layout::State::draft && drawn(window)->fit == window.fit());
        gesture.reset();
        window.settle();
        QVERIFY(drawn(window)->state == Layout::State::final && is_cold(*drawn(window)) &&
                window.shows_cold_model());
    }

    static void side_by_side_3d_and_figures_have_layouts_of_their_own() {
        Window window;
        window.trigger("example iris");
        window.trigger("side-by-side");
        const std::vector<Method> methods = compared_methods(usual_methods(), Method::plml);
        for (std::size_t i = 0; i < methods.size(); ++i)
            QVERIFY(drawn(window, i)->fit == window.frame().shown->fit(methods[i]) &&
                    is_cold(*drawn(window, i)));
        const Figure figure{{window.frame().panes.back()}, window.view(), {}, {420, 300}};
        const QTemporaryDir folder;
        const Path svg = to_path(folder.filePath("f.svg"));
        const Path gif = to_path(folder.filePath("f.gif"));
        write_figure(figure, svg);
        write_animation(figure, "training", gif);
        QVERIFY(to_qt(read_file(svg)).contains(">versicolor</text>") && read_file(gif).starts_with("GIF89a"));
        window.trigger("cube");
        const auto layout = window.views().volume().scene()->input.layout;
        QVERIFY(layout->axes() == 3 && is_cold(*layout));
    }

    static void a_saved_embedding_comes_back_as_it_was_turned() {
        Window window;
        window.trigger("example wine");
        window.click("global");
        const Matrix rows = drawn(window)->rows;
        window.session().send(&Timeline::open, Stage::vote);
        window.settle();
        const QTemporaryDir folder;
        QVERIFY(window.save_to(folder.filePath("wine.plml")));
        window.trigger("example lanes");
        window.open_file(folder.filePath("wine.plml").toStdString());
        QVERIFY(same_matrix(drawn(window)->rows, rows));
    }

    static void embedding_can_be_cancelled_and_taken_up_again() {
        Window window;
        window.trigger("example wine");
        window.click("Slice");
        window.click("global");
        window.session().send(&ViewState::choose_projection, ProjectionKind::embedding);
        window.session().send(&Status::cancel);
        window.settle();
        QVERIFY(drawn(window)->fit != window.fit() && text_of(window, "state").contains("Cancelled"));
        QVERIFY(window.frame().panes.back().title.ends_with("(earlier model)"));
        window.click("resume");
        QVERIFY(drawn(window)->fit == window.fit() && !text_of(window, "state").contains("Cancelled"));
    }

    static void one_click_explains_a_misread_digit_and_a_link_goes_on() {
        Window window;
        window.trigger("example digits");
        const SceneInput input = window.views().map().renderer().picture()->scene.input;
        Index row = 0;
        while (!input.is_misclassified(row)) ++row;
        const QPointF at = place_on_map(window, drawn(window)->rows.row(row));
        QVERIFY(window.views().map().tooltip_at(at.toPoint()).contains("<img"));
        window.click(&window.views().map(), at);
        QVERIFY(window.view().selection == std::vector{input.placed->ids[row]});
        const Explanation explanation = explain_row(*window.fit(), *input.placed, row);
        const int winner = window.fit()->model().training_set->row_numbers[explanation.winner.point];
        QVERIFY(text_of(window, "selection text").contains("wrong") &&
                text_of(window, "selection text").contains(to_qt(row_link(winner))));
        QVERIFY(text_of(window, "contributions").contains("Rival") &&
                window.find<QWidget>("Close-up")->isVisible());

        window.click("fill close-up");
        QVERIFY(window.map_geometry().projection().pivot() == explanation.position);
        window.find<QSlider>("Warp")->setValue(100);
        QVERIFY(window.map_geometry().warped());
        emit window.find<QLabel>("selection text")->linkActivated(QString::number(winner));
        window.settle();
        QVERIFY(window.view().close_up_row == winner &&
                text_of(window, "selection text").contains("It is a training row"));
        window.press(Qt::Key_Escape);
        QVERIFY(drawn(window) && window.view().selection == std::vector{winner});
    }

    static void rows_on_one_spot_are_stepped_through_and_missing_cells_are_named() {
        Window window;
        window.trigger("example penguins");
        const PlacedRows& placed = *window.frame().shown->placed;
        // A held-out row that has landed on a training row.
        const Matrix& rows = drawn(window)->rows;
        Index row = placed.training_rows;
        while ((rows.topRows(placed.training_rows).rowwise() - rows.row(row)).rowwise().norm().minCoeff() > 0)
            ++row;
        const QPointF at = place_on_map(window, rows.row(row));
        window.session().send(&ViewState::show_layer, Layer::anchors, false);
        std::set<int> selected;
        for (int click = 0; click < 8; ++click) {
            window.click(&window.views().map(), at);
            selected.insert(window.view().selection.at(0));
        }
        QVERIFY(selected.contains(placed.ids[row]) && selected.size() > 1);
        window.session().send(&ViewState::select, std::vector{4});
        window.session().send(&ViewState::place_probe, Vector(placed.values(0)), true);
        QVERIFY(text_of(window, "selection text").contains("Missing, and filled in") &&
                text_of(window, "contributions").contains("= missing"));
        QVERIFY(text_of(window, "probe votes").contains("At the probe"));
    }

    static void an_anchor_shows_its_classes_and_columns() {
        Window window;
        window.trigger("example iris");
        window.click(&window.views().map(), place_on_map(window, drawn(window)->anchors.row(3)));
        const QString text = text_of(window, "selection text");
        QVERIFY(text.contains(QString("Anchor %1").arg(window.view().anchor + 1)) &&
                text.contains("typical row") && text.contains("petal_"));
    }

    static void the_users_names_stay_text_in_the_inspector() {
        Dataset data = blobs(60, 5, 2, 1);
        data.schema.classes = {"<i>a", "<i>b"};
        for (Feature& feature : data.schema.features) feature.column = "<i>" + feature.column;
        const Project project = project_of(data, "markup");
        Window window;
        window.session().send(&Files::replace, {project, first_view(project)}, {});
        window.session().send(&ViewState::select, std::vector{1});
        window.settle();
        const QString row = text_of(window, "selection text") + text_of(window, "contributions");
        window.session().send(&ViewState::click_anchor, 0);
        for (const QString& html : {row, text_of(window, "selection text")})
            QVERIFY(html.contains("&lt;i&gt;f") && !html.contains("<i>"));
    }

    static void training_on_the_shown_classes_can_be_undone() {
        Window window;
        window.trigger("example iris");
        QVERIFY(!window.command("train on shown classes")->isEnabled());
        window.trigger("pin");
        window.session().send(&ViewState::select, std::vector{1});
        window.trigger("close-up");
        window.session().send(&ViewState::toggle_class, 0);
        window.trigger("train on shown classes");
        QVERIFY(drawn(window)->placed->size() == 100 && window.view().hidden_classes.empty());
        // The pinned result numbers its classes otherwise, and the close-up's row is gone.
        QVERIFY(window.frame().panes.size() == 1 && window.view().close_up_row == 0);
        window.trigger("undo");
        QVERIFY(drawn(window)->placed->size() == 150 && window.project().data->schema.classes.size() == 3);
    }
};

const bool embedding_view_test = registered<EmbeddingViewTest>();

}  // namespace plml::test

#include "embedding_view_test.moc"

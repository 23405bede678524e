#include "core/project/analysis.h"

#include "tests/support/programs.h"
#include "tests/support/registry.h"
#include "tests/support/window.h"
#include "ui/kit/heat_map.h"
#include "ui/kit/texts.h"
#include "ui/settings/slider_curves.h"

namespace plml::test {

class AnalysisTest : public QObject {
    Q_OBJECT

private slots:
    static void a_comparison_gives_a_verdict_and_a_report_whose_command_repeats_it() {
        const Sandbox sandbox;
        Window window;
        window.trigger("point");
        window.click(&window.views().map(), window.on_map(0, 0));
        window.trigger("analyse");
        window.click("run Compare");
        QVERIFY(window.find<QLabel>("verdict")->text().startsWith("Local metrics help"));
        QCOMPARE(window.find<HeatMap>("Confusion matrix")->content().rows.size(), 2);
        window.analysis().write_report(to_path(sandbox.path("r.html")));
        window.settle();
        const QString html = to_qt(read_file(sandbox.path("r.html").toStdString()));
        QVERIFY(html.contains("data:image/png"));
        const QJsonDocument again =
            sandbox.run(QRegularExpression("<pre>(.*)</pre>").match(html).captured(1) + " --json").json();
        QCOMPARE(again["plml_versus"]["global"]["low"].toDouble(),
                 window.findChild<ComparePage*>()->result()->comparison.against(Method::global).low);
    }

    static void tuning_blocks_no_slider_and_can_be_cancelled() {
        Window window;
        window.session().send(&Files::replace, {example_project({"moons", 5000, 0.3}, {})}, {});
        window.trigger("tune");
        window.find<QSpinBox>("Budget")->setValue(1000);
        window.find<QPushButton>("run Auto-tune")->click();
        window.drag_slider("Voters", 0, 0.5);
        Window::wait_until([&] { return window.frame().trained_fit() != nullptr; });
        QCOMPARE(window.find<QPushButton>("run Auto-tune")->text(), "Cancel");
        window.click("run Auto-tune");
        QVERIFY(window.find<QLabel>("tuning outcome")->text().isEmpty());
    }

    static void auto_tune_applies_its_result_and_a_cell_applies_its_settings() {
        Window window("moons");
        const TuningResult expected = tune_project(window.project(), 4);
        window.trigger("tune");
        window.find<QSpinBox>("Budget")->setValue(4);
        window.click("run Auto-tune");
        QVERIFY(window.project().settings == expected.tuned.settings &&
                window.fit()->accuracy == expected.after.accuracy());
        window.click("run Map Accuracy");
        auto* map = window.find<HeatMap>("Accuracy by two settings");
        QVERIFY(map->content().shades.allFinite());
        window.click(map, map->cell_rect(6, 0).center());
        QVERIFY(window.project().settings.lambda2 == 1e4 && window.project().settings.alpha1_factor == 0.01);
        QCOMPARE(
            map->content().text(6, 0),
            percent_text(
                CrossValidator(training_subset(window.project()), 1).score(window.project().settings, {})));
    }

    static void a_sliders_curve_is_the_cross_validated_accuracy() {
        Window window;
        window.click("anchors curve button");
        const std::vector<Point2> curve = window.find<CurveStrip>("anchors curve")->curve();
        QVERIFY(curve.front()[0] == 1 && curve.back()[0] == 200);
        QCOMPARE(curve.front()[1], CrossValidator(training_subset(window.project()), 1)
                                       .score({.scale = Scaling::uniform, .anchors = 1}, {}));
    }

    static void a_trial_can_be_tried_and_ones_own_settings_kept() {
        Window window("moons");
        const Project own = window.project();
        const std::vector<Trial> trials = tune_project(own, 6).tuned.trials;
        window.trigger("tune");
        window.find<QSpinBox>("Budget")->setValue(6);
        window.click("run Auto-tune");
        auto* table = window.find<QTableWidget>("Trials");
        QCOMPARE(table->rowCount(), 6);
        table->selectRow(5);
        window.settle();
        QVERIFY(window.project().settings == trials.at(table->item(5, 0)->text().toInt() - 1).settings &&
                window.shows_cold_model());
        window.click("keep my settings");
        QVERIFY(window.project() == own);
    }

    static void the_analysis_stands_beside_the_map_and_gives_its_room_back() {
        Window window;
        const int width = window.views().width();
        window.trigger("analyse");
        const auto* panel = window.find<QDockWidget>("Analysis");
        QVERIFY(panel->isVisible() && panel->geometry().right() < window.centralWidget()->x());
        window.trigger("analyse");
        QCOMPARE(window.views().width(), width);
    }

    static void the_columns_are_ranked_for_a_selection_and_colour_the_map() {
        Window window;
        window.trigger("columns");
        auto* table = window.find<QTableWidget>("Ranked columns");
        QCOMPARE(table->rowCount(), 2);
        const PlacedRows& placed = *window.frame().shown->placed;
        Rows left = index_range(placed.size());
        std::erase_if(left, [&](int row) { return placed.points(row, 0) > 0; });
        window.session().send(&ViewState::select, gather(placed.ids, left));
        window.settle();
        // The lanes run across on the left, and up on the right.
        QVERIFY(table->item(0, 0)->text() == "y" && table->item(0, 1)->text().toDouble() > 40 &&
                table->item(0, 2)->text() == "no clear loss");
        QVERIFY(table->item(1, 0)->text() == "x" && table->item(1, 2)->text().toDouble() > 40);
        table->selectRow(0);
        QVERIFY(window.view().colouring == (Colouring{Colouring::By::column, "y"}));
        auto* map = window.find<HeatMap>("Columns by anchor");
        window.click(map, map->cell_rect(0, 2).center());
        QCOMPARE(window.view().anchor + 1, map->content().columns[2].toInt());
        QVERIFY(window.fit()->model().anchors(window.view().anchor, 0) < 0);
    }

    static void the_marks_against_euclid_are_named_in_the_table() {
        Window window;
        window.trigger("differences");
        window.trigger("table");
        const QAbstractItemModel* rows = window.find<QTableView>("Data table")->model();
        const auto marks = point_marks(window.views().map().renderer().picture()->scene.input);
        const auto fixed = std::ranges::count(marks, MarkKind::fixed, &PointMark::kind);
        QVERIFY(fixed > 50);
        QCOMPARE(rows->match(rows->index(0, 5), Qt::DisplayRole, "fixed", -1).size(), fixed);
    }
};

const bool analysis_test = registered<AnalysisTest>();

}  // namespace plml::test

#include "analysis_test.moc"

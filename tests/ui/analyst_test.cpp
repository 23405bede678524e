#include "core/storage/project_file.h"
#include "tests/support/patients.h"
#include "tests/support/programs.h"
#include "tests/support/registry.h"
#include "tests/support/window.h"
#include "ui/inspect/inspect.h"
#include "ui/kit/heat_map.h"

#include <QLineEdit>
#include <QTableView>

namespace plml::test {

class AnalystTest : public QObject {
    Q_OBJECT

    static void open_patients(Window& window, const Sandbox& sandbox) {
        write_file(sandbox.path("patients.csv").toStdString(), patients_csv(200, 1));
        window.open_file(sandbox.path("patients.csv").toStdString());
    }

    static void compare(Window& window) {
        window.trigger("compare");
        window.find<QSpinBox>("Folds")->setValue(3);
        window.click("run Compare");
    }

private slots:
    static void a_rare_classs_recall_and_its_missed_rows_are_at_hand() {
        const Sandbox sandbox;
        Window window;
        open_patients(window, sandbox);
        QCOMPARE(window.find<QLabel>("majority accuracy")->text(), "90.0%");
        QVERIFY(window.find<QWidget>("class-weight")->isVisible());
        QVERIFY(window.find<QLabel>("score remark")->text().contains("&nbsp;ill"));
        compare(window);
        const auto* classes = window.find<QTableWidget>("Scores by class");
        QVERIFY(classes->currentRow() == 0 && classes->item(0, 0)->text() == "ill" &&
                window.find<QLabel>("areas")->text().contains("'ill'"));
        emit window.find<HeatMap>("Confusion matrix")->chosen(0, 1);
        const auto missed = static_cast<double>(window.view().selection.size());
        QVERIFY(missed > 0 &&
                std::ranges::all_of(window.view().selection, [](int row) { return row % 10 == 0; }));
        QCOMPARE(classes->item(0, 2)->text(), QString::number(100 * (1 - missed / 20), 'f', 1) + "%");
        auto* suspects = window.find<QTableWidget>("Suspect labels");
        suspects->selectRow(0);
        QVERIFY(
            suspects->item(0, 0)->text().startsWith(QString("%1 (P0").arg(window.view().selection.at(0))));
    }

    static void another_table_is_predicted_from_all_rows_with_its_ids() {
        const Sandbox sandbox;
        Window window;
        open_patients(window, sandbox);
        write_file(sandbox.path("new.csv").toStdString(), patients_csv(50, 2));
        window.exports().write_predictions(to_path(sandbox.path("new.csv")), to_path(sandbox.path("p.csv")));
        window.settle();
        QVERIFY(window.notices().text().contains("all 200 rows"));
        QCOMPARE(sandbox.run("head -n 1 p.csv").out,
                 "row,predicted,patient_id,name,in_training,p_ill,p_well\n");
        QCOMPARE(sandbox
                     .run("plml train patients.csv --model m.plml >/dev/null && "
                          "plml predict m.plml new.csv --probabilities --mark-training | diff - p.csv")
                     .code,
                 0);
    }

    static void the_threshold_moves_the_border() {
        Window window("moons");
        const auto given_rarer_class = [&] {
            return std::ranges::count(window.fit()->predicted,
                                      window.fit()->classifier.positive_class().value_or(no_label));
        };
        window.click("section Rare classes");
        window.drag_slider("Threshold", 0.5, 0.1);
        window.settle();
        const auto many = given_rarer_class();
        const QImage before = window.picture();
        window.drag_slider("Threshold", 0.1, 0.9);
        window.settle();
        QVERIFY(given_rarer_class() < many - 50 && differing_pixels(window.picture(), before) > 5000);
    }

    static void errors_are_marked_out_of_fold_when_nothing_is_held_out() {
        Window window;
        window.trigger("example iris");
        window.session().edit("Hold nothing out", with_holdout, 0.0);
        window.settle();
        const std::vector<PointMark> marks =
            point_marks(window.views().map().renderer().picture()->scene.input);
        const auto errors = static_cast<double>(std::ranges::count(marks, MarkKind::error, &PointMark::kind));
        QVERIFY(errors > 0 && close_to(1 - errors / 150, window.fit()->accuracy.value_or(0), 1e-12));
    }

    static void a_box_selects_what_is_inside_and_the_selection_can_be_worked_on() {
        const Sandbox sandbox;
        Window window;
        window.session().send(&ViewState::show_layer, Layer::errors, false);
        window.press(Qt::Key_X);
        window.stroke(window.on_map(-1.5, 0.5), window.on_map(-0.5, -0.5));
        const Dataset data = *window.project().data;
        std::vector<int> inside;
        for (Index row = 0; row < data.size(); ++row) {
            if (std::abs(data.values(row, 0) + 1) < 0.5 && std::abs(data.values(row, 1)) < 0.5)
                inside.push_back(data.row_numbers[row]);
        }
        QVERIFY(inside.size() > 10 && window.view().selection == inside);
        write_selection(window.frame(), to_path(sandbox.path("s.csv")));
        QCOMPARE(sandbox.run("tail -n +2 s.csv | wc -l").out.toInt(), inside.size());
        window.trigger("hide selection");
        QCOMPARE(point_marks(window.views().map().renderer().picture()->scene.input).size(),
                 data.size() - inside.size());
        window.trigger("show all rows");
        window.session().send(&ViewState::select, inside);
        auto* relabel = window.find<QMenu>("relabel selection");
        emit relabel->aboutToShow();
        relabel->actions().at(1)->trigger();
        for (const int number : inside) QCOMPARE(window.project().data->labels[number - 1], 1);
        window.trigger("undo");
        window.trigger("train on selection");
        QVERIFY(window.project().data->row_numbers == inside && window.shows_cold_model());
    }

    static void the_table_shows_ids_and_probabilities_and_filters_its_rows() {
        const Sandbox sandbox;
        Window window;
        open_patients(window, sandbox);
        window.trigger("table");
        const auto* table = window.find<QTableView>("Data table");
        const QAbstractItemModel& model = *table->model();
        QVERIFY(table->columnWidth(0) > table->fontMetrics().horizontalAdvance("Row 200 ") &&
                model.index(1, 1).data() == "P0002");
        const auto kept_by = [&](const QString& filter) {
            window.find<QLineEdit>("Filter the rows")->setText(filter);
            return model.rowCount();
        };
        const auto counted_by_awk = [&](const QString& condition) {
            return sandbox.run("tail -n +2 patients.csv | awk -F, '" + condition + "' | wc -l").out.toInt();
        };
        QCOMPARE(kept_by("marker >= 1.5, outcome = ill"), counted_by_awk(R"($4 >= 1.5 && $6 == "ill")"));
        QCOMPARE(kept_by("ward = east"), counted_by_awk(R"($5 == "east")"));
        QCOMPARE(kept_by("probability > 0.4"), 50);
        QCOMPARE(kept_by("wrong"), qRound(50 * (1 - window.fit()->accuracy.value_or(0))));
        QCOMPARE(kept_by("p001"), 10);
        window.click("select filtered");
        QCOMPARE(window.view().selection.size(), 10);
    }

    static void a_lesson_beside_the_analysis_does_not_stretch_the_window() {
        Window window;
        window.resize(1366, 730);
        window.trigger("runs");
        window.trigger("lesson neighbours");
        QCOMPARE(window.size(), QSize(1366, 730));
    }

    static void runs_are_restored_reloaded_and_saved_with_the_pinned_result() {
        const Sandbox sandbox;
        Window window;
        open_patients(window, sandbox);
        const Settings first = window.project().settings;
        window.trigger("pin");
        compare(window);
        window.session().send(&Document::edit_settings, "Change",
                              [](Settings& settings) { settings.anchors = 4; });
        window.settle();
        QVERIFY(window.save_to(sandbox.path("p.plml")));
        window.trigger("example lanes");
        window.open_file(sandbox.path("p.plml").toStdString());
        QVERIFY(window.frame().panes.size() == 2 && window.frame().pinned->project.settings == first);

        window.trigger("runs");
        auto* runs = window.find<QTableWidget>("Runs");
        QCOMPARE(runs->rowCount(), 2);
        runs->selectRow(1);
        QVERIFY(window.find<QLabel>("run details")->text().contains("3 folds"));
        window.click("restore run");
        QVERIFY(window.project().settings == first);

        write_file(sandbox.path("patients.csv").toStdString(), patients_csv(240, 1));
        Window::wait_until([&] { return window.notices().text().contains("has changed"); });
        window.trigger("reload");
        QVERIFY(window.project().data->size() == 240 && window.project().settings == first &&
                window.fit()->model().training_set->size() == 180);
        QVERIFY(window.session().to_save().runs.size() == 3 &&
                window.project().data->id_text(240) == "P0240, Person 240");
    }
};

const bool analyst_test = registered<AnalystTest>();

}  // namespace plml::test

#include "analyst_test.moc"

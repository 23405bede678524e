#include "core/project/analysis.h"
#include "core/project/edits.h"
#include "core/project/history.h"
#include "core/storage/project_file.h"
#include "core/tables/export/command_text.h"
#include "core/tables/export/html_report.h"
#include "tests/support/fixtures.h"
#include "tests/support/patients.h"
#include "tests/support/programs.h"
#include "tests/support/registry.h"

namespace plml::test {

class IdentityTest : public QObject {
    Q_OBJECT

    static Project patients(const Sandbox& sandbox, int rows = 300) {
        write_file(sandbox.path("patients.csv").toStdString(), patients_csv(rows, 1));
        return open_with_split({.path = sandbox.path("patients.csv").toStdString()}).project;
    }

private slots:
    static void the_defaults_read_ids_and_categories_and_yield_to_flags() {
        const Sandbox sandbox;
        const Project project = patients(sandbox);
        QVERIFY((project.data->schema.id_columns == std::vector<std::string>{"patient_id", "name"}) &&
                project.data->dimensions() == 5);
        QVERIFY(project.settings.k == 0 && project.settings.floor == 0.2 &&
                mentions(project.source.notes, "'ward' as a category"));
        const QJsonDocument flagged =
            sandbox.run("plml train patients.csv --k 3 --floor 0.5 --categories leave --json").json();
        QVERIFY(flagged["settings"]["k"] == 3 && flagged["settings"]["floor"] == 0.5 &&
                flagged["settings"]["alpha1_factor"] == 0.1);
        QCOMPARE(flagged["data"]["features"].toArray().size(), 2);
        const QString copied = QString::fromStdString(command_text("train", project, ""));
        QCOMPARE(sandbox.run(copied + " --json").json()["test"],
                 sandbox.run("plml train patients.csv --holdout 0.25 --json").json()["test"]);
    }

    static void a_category_spreads_as_far_as_one_numeric_column() {
        const Project project = open_project({.path = sample_path("penguins.csv")}).project;
        Warnings warnings;
        const Dataset& data = *project.data;
        const Matrix points =
            fit_model_space(data, data.all_rows(), Scaling::standard, 0, warnings).to_model(data.values);
        std::map<std::string, double> spreads;
        for (Index j = 0; j < points.cols(); ++j)
            spreads[data.schema.features[j].column] += points.col(j).squaredNorm();
        QVERIFY(spreads.size() == 7 && close_to(spreads["island"], spreads["year"], 1e-9) &&
                close_to(spreads["sex"], spreads["year"], 1e-9));
    }

    static void ids_stay_with_their_rows_through_edits_undo_and_saving() {
        const Sandbox sandbox;
        Project project = patients(sandbox);
        History history;
        {
            const Project fewer = without_rows(project, {0, 5});
            history.record("Delete", project, fewer);
            project = fewer;
        }
        QCOMPARE(project.data->id_text(project.data->row_numbers[0]), "P0002, Person 2");
        save_project({history.undo(project)}, sandbox.path("p.plml").toStdString());
        QCOMPARE(load_project(sandbox.path("p.plml").toStdString()).project.data->id_text(1), "P0001, =1+1");
    }

    static void every_export_carries_the_ids_as_text() {
        const Sandbox sandbox;
        patients(sandbox);
        write_file(sandbox.path("new.csv").toStdString(), patients_csv(20, 2));
        QCOMPARE(sandbox
                     .run("plml embed patients.csv --out e.csv --model m.plml && plml train "
                          "m.plml --export out && "
                          "plml compare patients.csv --folds 2 --predictions c.csv && plml "
                          "predict m.plml new.csv --out p.csv")
                     .code,
                 0);
        for (const QString file : {"e.csv", "out/rows.csv", "c.csv", "p.csv"}) {
            const QStringList lines = sandbox.run("head -n 2 " + file).out.split('\n');
            QVERIFY2(lines[0].contains(",patient_id,name") && lines[1].contains(",P0001,\"'=1+1\""),
                     qPrintable(file));
        }
        const auto marked = [&](const QString& file) {
            return sandbox.run("plml predict m.plml " + file + " --mark-training").out.count(",yes\n");
        };
        QVERIFY(marked("patients.csv") == 300 && marked("new.csv") == 0);
    }

    static void a_changed_source_is_noticed_and_no_longer_named_in_a_command() {
        const Sandbox sandbox;
        const Project project = patients(sandbox);
        QVERIFY(source_state(project.source) == SourceState::same && reproducible_from_source(project));
        sandbox.run("sed -i s/north/south/ patients.csv");
        QVERIFY(source_state(project.source) == SourceState::changed);
        QCOMPARE(command_text("train", project, "saved.plml", false), "plml train saved.plml");
        sandbox.run("rm patients.csv");
        QVERIFY(source_state(project.source) == SourceState::gone);
    }

    static void the_report_has_the_embedding_the_classes_the_columns_and_the_worst_rows() {
        // The ranking needs more than a handful of the ill among the held-out rows.
        const Project project = patients(Sandbox(), 800);
        const QString html =
            QString::fromStdString(html_report(project, compare_methods(project, {.folds = 2}), ""));
        for (const char* part :
             {"The embedding", "trained on 600 rows", "<polyline", "2 folds of 800 rows", "The worst rows"})
            QVERIFY2(html.contains(part), part);
        // The age and the ward are noise.
        const QStringList ranked =
            html.section("Points lost<th>", 1).section("</table>", 0, 0).split("<tr>", Qt::SkipEmptyParts);
        QCOMPARE(ranked.size(), 1);
        // The best rule gets 95% right, and 84% with the marker shuffled.
        QVERIFY(ranked[0].startsWith("<td>marker") &&
                std::abs(ranked[0].section("<td>", 2, 2).toDouble() - 11) < 5);
    }

    static void a_project_of_format_2_opens_whole() {
        const ProjectFile saved = load_project(data_path("version-2.plml"));
        const Project& project = saved.project;
        QVERIFY(read_file(data_path("version-2.plml"))[8] == 2 &&
                project.data->id_text(2) == "P0002, Person 2");
        QVERIFY(project.settings.k == 0 && project.settings.class_weight == ClassWeight::balanced &&
                project.before_tuning);
        QVERIFY(project.source.options.columns.use_categories && !project.source.checksum.empty() &&
                saved.embedding.cols() == 2);
        QVERIFY(saved.view.hidden_rows == std::vector{3} && saved.view.comparison == Comparison::pinned);
        QVERIFY(saved.runs.size() == 2 && saved.runs[0].pinned &&
                saved.runs[0].comparison.find("3 folds") != std::string::npos);
        QVERIFY(is_run_of(saved.runs[1], project) &&
                is_run_of(saved.runs[0], with_run(project, saved.runs[0])));
        QVERIFY(saved.runs[1].accuracies[Method::plml] == 25.0 / 30);
        // With class weights the probabilities decide, and they are now the shares of the soft vote.
        const auto placed = place_rows(project, saved.training->model.training_set->space);
        QVERIFY(make_fit(saved.training, placed, true)->accuracy >= 25.0 / 30);
    }
};

const bool identity_test = registered<IdentityTest>();

}  // namespace plml::test

#include "identity_test.moc"

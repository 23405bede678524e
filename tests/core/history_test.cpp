#include "core/project/history.h"

#include "core/project/edits.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

namespace plml::test {

class HistoryTest : public QObject {
    Q_OBJECT

    /// A copy that shares nothing, so that the history cannot give back the original in place of its own
    /// work.
    static Dataset contents(const Project& project) {
        Dataset data = *project.data;
        data.values = data.values.array().isNaN().select(-999, data.values);
        return data;
    }

    static bool same_contents(const Dataset& a, const Dataset& b) {
        return same_matrix(a.values, b.values) && a.labels == b.labels && a.row_numbers == b.row_numbers &&
               a.groups == b.groups && a.schema == b.schema;
    }

    static Project edited_at_random(const Project& project, Random& random) {
        const Dataset& data = *project.data;
        const Rows rows{random.below(data.size()), random.below(data.size())};
        switch (random.below(7)) {
            case 0: return without_rows(project, rows);
            case 1: return with_points_added(project, normal_matrix(3, data.dimensions(), random), 1);
            case 2: return with_row_moved(project, rows[0], normal_matrix(1, data.dimensions(), random));
            case 3: return with_rows_relabelled(project, rows, random.below(2));
            case 4: return with_class_added(project);
            case 5: return with_features(project, {1, 0});
            default: return with_holdout(project, random.uniform(0, 0.5));
        }
    }

private slots:
    static void undo_and_redo_give_back_every_state() {
        for (int seed = 0; seed < 20; ++seed) {
            Random random = random_for(seed);
            Dataset data = blobs(80, 3, 2, seed);
            data.values(4, 1) = std::nan("");
            if (seed % 2 == 0) data.groups = data.row_numbers;
            Project project = project_of(data, "blobs");
            History history;
            std::vector<std::pair<Dataset, HeldOut>> states{{contents(project), *project.held_out}};
            for (std::size_t at = 0, action = 0; action < 100; ++action) {
                const int choice = random.below(4);
                if (choice == 0 && history.can_undo()) {
                    project = history.undo(project);
                    --at;
                } else if (choice == 1 && history.can_redo()) {
                    project = history.redo(project);
                    ++at;
                } else {
                    const Project next = edited_at_random(project, random);
                    history.record("Edit", project, next);
                    project = next;
                    states.resize(++at);
                    states.emplace_back(contents(project), *project.held_out);
                }
                QVERIFY(same_contents(contents(project), states[at].first) &&
                        *project.held_out == states[at].second);
                QCOMPARE(history.is_saved(), at == 0);
            }
        }
    }

    static void a_step_keeps_what_changed_and_lets_go_of_the_table() {
        Project project = project_of(blobs(5000, 100, 2, 1), "wide");
        const std::size_t table_bytes = project.data->values.size() * sizeof(double);
        History history;
        for (int press = 0; press < 23; ++press) {
            const std::weak_ptr<const Dataset> before = project.data;
            const Project next = without_rows(project, {100 * press});
            history.record("Delete", project, next);
            project = next;
            QVERIFY(before.expired());
        }
        QVERIFY(history.bytes() < table_bytes / 10);
    }

    static void the_oldest_steps_go_when_memory_is_short_but_a_large_one_stays() {
        Project project = project_of(blobs(2000, 50, 2, 1), "wide");
        History history(100'000);
        const auto edit = [&](const Project& next) {
            history.record("Edit", project, next);
            project = next;
        };
        edit(with_features(project, {0, 1}));
        edit(without_rows(project, {0}));
        QVERIFY(history.size() == 2 && history.bytes() > 800'000);
        for (int press = 0; press < 300; ++press) edit(without_rows(project, {0}));
        QVERIFY(history.size() > 20 && history.size() < 300 && history.bytes() < 110'000);
        while (history.can_undo()) project = history.undo(project);
        QVERIFY(project.data->size() == 1699 + static_cast<Index>(history.size()) && !history.is_saved());
    }
};

const bool history_test = registered<HistoryTest>();

}  // namespace plml::test

#include "history_test.moc"

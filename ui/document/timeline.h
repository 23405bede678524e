#pragma once

#include "core/live/recording.h"
#include "ui/document/trainer.h"

#include <QTimer>

namespace plml {

/// Plays the iterations of the project's training. While it is open, its frame stands in for the trained
/// model.
class Timeline : public QObject {
    Q_OBJECT

public:
    Timeline(Document& document, Trainer& trainer);

    bool is_open() const { return open_; }
    bool playing() const { return playing_; }
    /// Empty while it is being made.
    const Recording& recording() const { return recording_; }
    int position() const { return position_; }
    /// Null unless a frame is on show.
    const std::shared_ptr<const Snapshot>& snapshot() const { return snapshot_; }
    const Worker& worker() const { return worker_; }

    /// At the start of `stage`, or at the end for `Stage::vote`.
    void open(Stage stage = Stage::anchors);
    /// Keeps Play within the stage that it was opened at, until it is closed.
    void stay_in_stage() { stays_in_stage_ = true; }
    void close();
    void play();
    void pause();
    void seek(int frame);

signals:
    void changed();
    void snapshot_changed();

private:
    void follow_trainer();
    void show_position();
    void advance();
    bool at_the_end() const;

    Trainer& trainer_;
    bool open_ = false;
    bool playing_ = false;
    bool recording_wanted_ = false;
    bool stays_in_stage_ = false;
    Stage wanted_stage_ = Stage::anchors;
    /// The trainer's latest result for the recorded project.
    std::shared_ptr<const Snapshot> recorded_;
    Recording recording_;
    int position_ = 0;
    std::shared_ptr<const Snapshot> snapshot_;
    QTimer clock_;
    Worker worker_;
};

/// How long a frame stays on show: a stage's first iterations change most, and get the most time.
int frame_milliseconds(const TrainingResult& frame);

}  // namespace plml

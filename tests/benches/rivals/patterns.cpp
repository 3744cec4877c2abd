// patterns FILE: a pattern on libbulletml, fired from the middle of 1280 x 720.
//
// The library leaves bullets to its host. This one works out a velocity only when a script changes
// it, and keeps the bullets that have no script left in a packed list of their own.
#include <bulletml/bulletmlparser.h>
// This one relies on the one above.
#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>

#include <cmath>
#include <cstdio>
#include <memory>
#include <vector>

#include "measure.h"

constexpr double WIDTH = 1280, HEIGHT = 720, TARGET_X = 600, TARGET_Y = 700, DEGREE = M_PI / 180;
constexpr int SAMPLES = 21, TICKS = 50, WARM_SAMPLES = 10;

struct Straight {
    float x, y, vx, vy;

    bool move() {
        x += vx, y += vy;
        return (x >= 0) & (x <= float(WIDTH)) & (y >= 0) & (y <= float(HEIGHT));
    }
};

struct Body : Straight {
    double direction, speed, drift_x = 0, drift_y = 0;
    float sine = 0, cosine = 0;
    bool is_turned = true, is_gone = false;
    std::unique_ptr<BulletMLRunner> script = nullptr;

    bool steer_and_move() {
        if (is_turned) sincosf(direction * DEGREE, &sine, &cosine), is_turned = false;
        vx = sine * speed + drift_x, vy = drift_y - cosine * speed;
        return move();
    }
};

static int tick;
// The body whose script is running, and the bullets that have been fired in this tick.
static Body *self;
static std::vector<Body> newborn;
static std::vector<Straight> straight;

struct Host final : BulletMLRunner {
    using BulletMLRunner::BulletMLRunner;

    int getTurn() override { return tick; }
    double getRank() override { return 0.5; }
    double getRand() override { return uniform(); }
    double getDefaultSpeed() override { return 1; }
    double getAimDirection() override { return std::atan2(TARGET_X - self->x, self->y - TARGET_Y) / DEGREE; }
    double getBulletDirection() override { return self->direction; }
    double getBulletSpeed() override { return self->speed; }
    double getBulletSpeedX() override { return self->drift_x; }
    double getBulletSpeedY() override { return self->drift_y; }
    void doChangeDirection(double direction) override { self->direction = direction, self->is_turned = true; }
    void doChangeSpeed(double speed) override { self->speed = speed; }
    void doAccelX(double speed) override { self->drift_x = speed; }
    void doAccelY(double speed) override { self->drift_y = speed; }
    void doVanish() override { self->is_gone = true; }

    void createSimpleBullet(double direction, double speed) override {
        float sine, cosine;
        sincosf(direction * DEGREE, &sine, &cosine);
        straight.push_back({self->x, self->y, float(sine * speed), float(-cosine * speed)});
    }

    void createBullet(BulletMLState *state, double direction, double speed) override {
        newborn.push_back({{self->x, self->y, 0, 0}, direction, speed});
        newborn.back().script = std::make_unique<Host>(state);
    }
};

// Calls `stays` with each item, and fills the place of one that does not with the last.
template <class Item> static void retain(std::vector<Item> &items, auto stays) {
    Item *item = items.data(), *end = item + items.size();
    while (item < end) {
        if (stays(*item)) item++;
        else *item = std::move(*--end);
    }
    items.resize(end - items.data());
}

static void step(Body &shooter, std::vector<Body> &scripted) {
    retain(straight, [](Straight &bullet) { return bullet.move(); });
    (self = &shooter)->script->run();
    shooter.steer_and_move();
    retain(scripted, [](Body &bullet) {
        (self = &bullet)->script->run();
        if (!bullet.steer_and_move() || bullet.is_gone) return false;
        if (!bullet.script->isEnd()) return true;
        straight.push_back(bullet);
        return false;
    });
    for (Body &bullet : newborn) scripted.push_back(std::move(bullet));
    newborn.clear();
    tick++;
}

int main(int count, char **arguments) {
    if (count != 2) return 2;
    BulletMLParserTinyXML pattern(arguments[1]);
    pattern.build();
    Body shooter{{WIDTH / 2, HEIGHT / 2, 0, 0}, 180, 0};
    shooter.script = std::make_unique<Host>(&pattern);
    std::vector<Body> scripted;

    double samples[WARM_SAMPLES + SAMPLES];
    for (double &sample : samples) {
        double start = now(), steps = 0;
        for (int left = TICKS; left > 0; left--) {
            step(shooter, scripted);
            steps += scripted.size() + straight.size();
        }
        sample = (now() - start) / steps;
    }
    double distances = 0;
    straight.insert(straight.end(), scripted.begin(), scripted.end());
    for (const Straight &bullet : straight) distances += std::hypot(bullet.x - TARGET_X, bullet.y - TARGET_Y);
    std::printf("%f %f %d\n", median(samples + WARM_SAMPLES, SAMPLES), distances, tick);
}

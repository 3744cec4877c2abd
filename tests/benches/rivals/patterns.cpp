// patterns FILE: a pattern on libbulletml, fired from the middle of 1280 x 720.
//
// The library leaves bullets to its host. This one keeps a direction and a speed for each, as the
// library's interface has it, and moves by their sine and cosine.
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

struct Body {
    double x, y, direction, speed, drift_x = 0, drift_y = 0;
    bool is_gone = false;
    std::unique_ptr<BulletMLRunner> script = nullptr;

    void move() {
        x += std::sin(direction * DEGREE) * speed + drift_x;
        y += drift_y - std::cos(direction * DEGREE) * speed;
    }
};

static int tick;
// The body whose script is running, and the bullets that have been fired in this tick.
static Body *self;
static std::vector<Body> newborn;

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
    void doChangeDirection(double direction) override { self->direction = direction; }
    void doChangeSpeed(double speed) override { self->speed = speed; }
    void doAccelX(double speed) override { self->drift_x = speed; }
    void doAccelY(double speed) override { self->drift_y = speed; }
    void doVanish() override { self->is_gone = true; }

    void createSimpleBullet(double direction, double speed) override {
        newborn.push_back({self->x, self->y, direction, speed});
    }

    void createBullet(BulletMLState *state, double direction, double speed) override {
        createSimpleBullet(direction, speed);
        newborn.back().script = std::make_unique<Host>(state);
    }
};

static void step(Body &shooter, std::vector<Body> &bullets) {
    (self = &shooter)->script->run();
    shooter.move();
    for (Body &bullet : bullets) {
        if (bullet.script) {
            (self = &bullet)->script->run();
            if (bullet.script->isEnd()) bullet.script.reset();
        }
        bullet.move();
        bullet.is_gone |= bullet.x < 0 || bullet.x > WIDTH || bullet.y < 0 || bullet.y > HEIGHT;
    }
    std::erase_if(bullets, [](const Body &bullet) { return bullet.is_gone; });
    for (Body &bullet : newborn) bullets.push_back(std::move(bullet));
    newborn.clear();
    tick++;
}

int main(int count, char **arguments) {
    if (count != 2) return 2;
    BulletMLParserTinyXML pattern(arguments[1]);
    pattern.build();
    Body shooter{WIDTH / 2, HEIGHT / 2, 180, 0};
    shooter.script = std::make_unique<Host>(&pattern);
    std::vector<Body> bullets;

    double samples[WARM_SAMPLES + SAMPLES];
    for (double &sample : samples) {
        double start = now(), steps = 0;
        for (int left = TICKS; left > 0; left--) {
            step(shooter, bullets);
            steps += bullets.size();
        }
        sample = (now() - start) / steps;
    }
    double distances = 0;
    for (const Body &bullet : bullets) distances += std::hypot(bullet.x - TARGET_X, bullet.y - TARGET_Y);
    std::printf("%f %f\n", median(samples + WARM_SAMPLES, SAMPLES), distances);
}

// `pyrotick/combat` under Node, where there is no DOM.

import assert from "node:assert/strict";
import { test } from "node:test";
import { getHeapSpaceStatistics } from "node:v8";
import { stringify } from "smol-toml";
import { Battle, init, loadBattle } from "../../wasm/dist/package/js/combat.js";
import { compiled, errorOf, save } from "./desktop.js";

const RULES = {
  teams: ["heroes", "foes"],
  bullet: {
    bolt: { team: "heroes", speed: 600, damage: 2, upgradable: true },
    orb: { team: "foes", speed: 60 },
  },
  actor: {
    ship: { team: "heroes", health: 3 },
    drone: { team: "foes", health: 3, hitbox: 10, death_effect: "boom" },
  },
  pattern: { gun: { bullet: "bolt", every: 0.1 }, ring: { bullet: "orb", ring: 4 } },
  effect: { boom: { burst: 30 } },
};
await init();

/** Steps, and returns copies of the events. */
function run(battle, ticks) {
  const events = [];
  for (let tick = 0; tick < ticks; tick++) {
    battle.step();
    battle.forEachEvent((event) => events.push(structuredClone(event)));
  }
  return events;
}

function bullets(battle, query) {
  const all = [];
  battle.forEachBullet((bullet) => all.push({ ...bullet }), query);
  return all;
}

const places = (things) => things.map(({ x, y }) => [Math.round(x), Math.round(y)]);

test("rules are the same as an object, as text and as a .ptk", async () => {
  const text = stringify(RULES);
  const checksums = [];
  for (const rules of [RULES, text, compiled(save(text))]) {
    const battle = await loadBattle(rules, { seed: 3 });
    battle.fire("ring", { x: 400, y: 300, angle: battle.random(360) });
    run(battle, 9);
    assert.deepEqual(battle.names.actors, ["ship", "drone"]);
    checksums.push(battle.checksum());
  }
  assert.equal(new Set([...checksums, new Battle(RULES).checksum()]).size, 2);
});

test("a shot flies, hits and kills, and its events say who did that", () => {
  const battle = new Battle(RULES);
  const [ship, drone] = [battle.spawn("ship", 100, 300), battle.spawn("drone", 400, 300)];
  drone.setData(77);
  const heard = [];
  const stopListening = battle.on("hit", (event) => heard.push(event.amount));
  assert.equal(battle.fire("gun", { owner: ship, data: 5 }), 1);
  assert.deepEqual(run(battle, 10), []);
  const [bolt] = bullets(battle);
  assert.deepEqual(
    [bolt.kind, ...places([bolt])[0], bolt.vx, bolt.owner, bolt.damage, bolt.data, bolt.ageTicks],
    ["bolt", 200, 300, 600, ship.id, 2, 5, 10],
  );
  const [hit] = run(battle, 20);
  assert.deepEqual(
    [hit.type, hit.cause, hit.by, hit.actor.id, hit.actor.kind, hit.actor.data, hit.bullet.id],
    ["hit", "shot", ship.id, drone.id, "drone", 77, bolt.id],
  );
  assert.deepEqual([drone.health, heard, battle.bulletCount], [1, [2], 0]);

  stopListening();
  ship.setUpgrade({ damage: 9 });
  battle.fire("gun", { owner: ship });
  const types = run(battle, 31).map(({ type, amount }) => `${type} ${amount}`);
  assert.deepEqual([types, heard], [["hit 9", "kill 9", "buried 0"], [2]]);
  assert.deepEqual(
    [drone.exists, drone.moveTo(0, 0), battle.actor(drone)],
    [false, false, undefined],
  );
  assert.equal(battle.fire("gun", { owner: drone }), 0);
});

test("actors move and change, and a pattern keeps its own pace", () => {
  const battle = new Battle(RULES);
  const ship = battle.spawn("ship", 100, 300);
  ship.setVelocity(60, -120);
  ship.setFacing(90);
  ship.setScale(2);
  ship.grant(3, 1);
  ship.makeInvulnerable(1);
  run(battle, 30);
  assert.deepEqual(
    [...places([ship])[0], ship.vx, ship.vy, ship.facing, ship.scale, ship.ageTicks],
    [130, 240, 60, -120, 90, 2, 30],
  );
  assert.deepEqual([ship.hasPower(3), ship.hasPower(2), ship.isInvulnerable], [true, false, true]);
  const ticks = Array.from({ length: 13 }, (_, tick) => tick);
  assert.deepEqual(
    ticks.filter((tick) => battle.fire("gun", { owner: ship, tick })),
    [0, 6, 12],
  );
  assert.equal(bullets(battle)[0].direction, 90);
  assert.ok(ship.setKind("drone") && ship.teleport(5, 6) && ship.setHealth(40));
  assert.deepEqual([ship.kind, ship.x, ship.y, ship.health], ["drone", 5, 6, 40]);
  assert.ok(ship.remove() && !ship.isAlive);
});

test("queries find, hurt and cancel by team and by area", () => {
  const battle = new Battle(RULES);
  const [ship, near, far] = [
    ["ship", 100],
    ["drone", 200],
    ["drone", 500],
  ].map(([kind, x]) => battle.spawn(kind, x, 300));
  battle.fire("ring", { x: 600, y: 100 });
  run(battle, 60);
  const ids = (query) => battle.actors(query).map(({ id }) => id);
  assert.deepEqual(ids(), [ship.id, near.id, far.id]);
  assert.deepEqual(ids({ teams: "foes", box: [0, 0, 300, 600] }), [near.id]);
  assert.deepEqual(ids({ circle: [150, 300, 45] }), [ship.id, near.id]);
  assert.equal(battle.nearest("foes", 400, 0).id, far.id);
  const { actor, x } = battle.castRay(["foes"], 0, 300, 800, 300);
  assert.deepEqual([actor.id, Math.round(x)], [near.id, 190]);

  assert.deepEqual(places(bullets(battle, { circle: [660, 100, 5] })), [[660, 100]]);
  assert.deepEqual(bullets(battle, { teams: "heroes" }), []);
  assert.equal(battle.cancelBullets({ circle: [660, 100, 5] }), 1);
  const [first, second] = bullets(battle);
  assert.ok(battle.removeBullet(first) && battle.setBulletVelocity(second, 0, 120));
  assert.equal(battle.blast({ x: 150, y: 300, radius: 100, damage: 2, teams: "foes" }), 1);
  battle.setTimeScale("foes", 0.5);
  run(battle, 60);
  assert.deepEqual(places(bullets(battle))[0], places([{ x: second.x, y: second.y + 60 }])[0]);
  assert.deepEqual([ship.health, near.health, far.health, battle.bulletCount], [3, 1, 3, 2]);
});

test("a tile map stops bullets and actors, until a tile is broken", () => {
  const battle = new Battle(RULES);
  battle.setTiles({ cells: [0, 0, 1, 0, 0, 1], columns: 3, size: 100, left: 100 });
  const ship = battle.spawn("ship", 200, 150);
  ship.setVelocity(600, 0);
  battle.on("bullet-at-wall", ({ column, row }) => battle.setTile(column, row, false));
  battle.shoot("bolt", 200, 50, 600, 0);
  const wall = run(battle, 20).find(({ type }) => type === "bullet-at-wall");
  assert.deepEqual([wall.column, wall.row, wall.normalX, Math.round(ship.x)], [2, 0, -1, 292]);
  assert.deepEqual([battle.isSolid(350, 50), battle.isSolid(350, 150)], [false, true]);
  battle.shoot("bolt", 200, 50, 600, 0);
  run(battle, 30);
  assert.deepEqual(places(bullets(battle)), [[500, 50]]);
});

test("BulletML runs on an actor, and reads the rank", () => {
  const xml = `<bulletml><action label="top"><fire><direction type="absolute">90</direction>
    <speed>1 + 2 * $rank</speed><bullet/></fire><wait>999</wait></action></bulletml>`;
  const boss = { team: "foes", script: { file: "one.xml", bullets: ["orb"] } };
  const rules = { ...RULES, actor: { boss } };
  const battle = new Battle(rules, { files: { "one.xml": xml } });
  battle.setRank(1);
  battle.spawn("boss", 100, 100);
  run(battle, 5);
  const [{ kind, vx, vy }] = bullets(battle);
  assert.deepEqual([kind, Math.round(vx), Math.round(vy) + 0], ["orb", 180, 0]);
  assert.throws(() => new Battle(rules), /one\.xml/);
});

test("a snapshot brings back the dead, and one that does not fit changes nothing", () => {
  const battle = new Battle(RULES);
  const drone = battle.spawn("drone", 400, 300);
  const [snapshot, checksum] = [battle.save(), battle.checksum()];
  drone.hurt(9);
  run(battle, 3);
  const later = battle.checksum();
  assert.throws(() => battle.restore(snapshot.slice(0, 9)), /snapshot/);
  assert.deepEqual([drone.exists, battle.checksum()], [false, later]);
  battle.restore(snapshot);
  assert.deepEqual([drone.health, battle.tick, battle.checksum()], [3, 0, checksum]);
});

test("bad rules have the desktop's message, bad arguments are named, and a full pool says so", () => {
  const text = stringify(RULES).replace("speed = 600", "sped = 600");
  assert.throws(() => new Battle(text), { message: errorOf(save(text, "rules.toml")) });
  const battle = new Battle({ ...RULES, bullets: 3 });
  assert.throws(() => battle.spawn("drome", 0, 0), /did you mean `drone`/);
  assert.throws(() => battle.on("kil", () => {}), /did you mean `kill`/);
  assert.throws(() => battle.fire("gun", { x: 1 }), /`y` must be a finite number/);
  assert.throws(() => battle.actors({ circle: [1, 2] }), /a query has/);
  assert.throws(() => battle.actors({ team: "foes" }), /unknown option `team`/);
  assert.equal(battle.fire("ring", { x: 9, y: 9 }), 3);
  assert.equal(battle.dropped, 1);
  assert.match(battle.warnings.join(), /raise `bullets`/);
  battle.dispose();
  assert.throws(() => battle.step(), /disposed/);
});

test("stepping and visiting make no garbage for each bullet", () => {
  const young = () =>
    getHeapSpaceStatistics().find((it) => it.space_name === "new_space").space_used_size;
  const battle = new Battle({ ...RULES, bullets: 5000 });
  for (let at = 0; at < 5000; at++) battle.shoot("orb", 400.5, 300.5, 0.01 * (at % 9), 0.03);
  const seen = new Float64Array(1);
  /** The median, since a collection may fall into a frame, and the first are not compiled yet. */
  const bytesOf = (visit) => {
    const frames = Array.from({ length: 301 }, () => {
      const before = young();
      battle.step();
      battle.forEachBullet(visit);
      return young() - before;
    });
    return frames.sort((a, b) => a - b)[150];
  };
  const own = bytesOf((bullet) => {
    seen[0] += bullet.x + bullet.vy;
  });
  assert.ok(own >= 0 && own < 5000, `${own} bytes for 5,000 bullets`);
  const kept = [];
  const wasteful = bytesOf((bullet) => {
    kept[0] = [bullet.id];
  });
  assert.ok(wasteful > 50_000, "garbage would not be seen");
});

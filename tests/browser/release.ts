// The package's declarations against those of its first release. This compiles only while every
// export and type of the release is still there, unchanged. The error names each that is not.

import type * as Today from "pyrotick";
import type * as Release from "../fixtures/npm-0.1.0/index.js";

/** What a user passes in may come to accept more. What they get out has to stay as it was. */
type Flow = "in" | "out";

type IsSame<A, B> =
  (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
type IsUnion<T, All = T> = T extends unknown ? ([All] extends [T] ? false : true) : never;
type IsOptional<T, Key extends keyof T> = Partial<Pick<T, Key>> extends Pick<T, Key> ? true : false;
type IsReadonly<T, Key extends keyof T> = IsSame<Pick<T, Key>, Readonly<Pick<T, Key>>>;
type Unless<IsFine, Complaint> = IsFine extends true ? never : Complaint;

/** The types that have no members of ours to look into. */
type Opaque = string | number | bigint | boolean | EventTarget | ArrayBufferView;
type IsOpaque<T> = true extends IsUnion<T> ? true : [T] extends [Opaque] ? true : false;

/** A line for each thing of `Old` that `New` has lost or changed, or `never`. */
type Changes<Old, New, Path extends string, F extends Flow> =
  IsSame<Old, New> extends true
    ? never
    : 0 extends 1 & New
      ? `${Path} has lost its type`
      : true extends IsOpaque<NonNullable<Old>> | IsOpaque<NonNullable<New>>
        ? Whole<Old, New, Path, F>
        :
            | Whole<Extract<Old, null | undefined>, Extract<New, null | undefined>, Path, F>
            | Parts<NonNullable<Old>, NonNullable<New>, Path, F>;

type Whole<Old, New, Path extends string, F extends Flow> = Unless<
  F extends "in" ? ([Old] extends [New] ? true : false) : IsSame<Old, New>,
  `${Path} is changed`
>;

type Parts<Old, New, Path extends string, F extends Flow> = [Old, New] extends [
  new (...args: infer OldArgs) => infer OldMade,
  new (...args: infer NewArgs) => infer NewMade,
]
  ? Arguments<OldArgs, NewArgs, `new ${Path}`> | Changes<OldMade, NewMade, Path, "out">
  : [Old, New] extends [
        (...args: infer OldArgs) => infer OldResult,
        (...args: infer NewArgs) => infer NewResult,
      ]
    ? Arguments<OldArgs, NewArgs, Path> | Changes<OldResult, NewResult, `${Path}()`, "out">
    : [Old, New] extends [Promise<infer OldValue>, Promise<infer NewValue>]
      ? Changes<OldValue, NewValue, Path, F>
      : [Old, New] extends [(infer OldItem)[], (infer NewItem)[]]
        ? Changes<OldItem, NewItem, `${Path}[]`, F>
        : Old extends CallableFunction | NewableFunction | Promise<unknown> | readonly unknown[]
          ? `${Path} is changed`
          : Members<Old, New, Path, F>;

type Arguments<Old extends unknown[], New extends unknown[], Path extends string> = [
  Old["length"],
] extends [New["length"]]
  ? {
      [At in keyof Old & `${number}`]: Changes<
        Old[At],
        New[At & keyof New],
        `${Path}(${At})`,
        "in"
      >;
    }[keyof Old & `${number}`]
  : `${Path} takes another number of arguments`;

type Members<Old, New, Path extends string, F extends Flow> =
  | Kept<Old, New, Path, F, keyof Old & string>
  | (F extends "in" ? Demanded<New, Path, Exclude<keyof New & string, keyof Old>> : never);

type Kept<Old, New, Path extends string, F extends Flow, Key> = Key extends keyof Old & string
  ? Key extends keyof New
    ?
        | Changes<Old[Key], New[Key], `${Path}.${Key}`, F>
        | Unless<IsSame<IsReadonly<Old, Key>, IsReadonly<New, Key>>, `${Path}.${Key} is changed`>
    : `${Path}.${Key} is removed`
  : never;

type Demanded<New, Path extends string, Key> = Key extends keyof New & string
  ? Unless<IsOptional<New, Key>, `${Path}.${Key} is newly required`>
  : never;

/** With anything but `never`, the compiler's error quotes it. */
type None<Lines extends never> = Lines;

export type Checks = [
  None<Changes<typeof Release, typeof Today, "pyrotick", "out">>,
  None<Changes<Release.Batch, Today.Batch, "Batch", "out">>,
  None<Changes<Release.Camera, Today.Camera, "Camera", "in">>,
  None<Changes<Release.Effect, Today.Effect, "Effect", "in">>,
  None<Changes<Release.Emitter, Today.Emitter, "Emitter", "out">>,
  None<Changes<Release.ParticlesOptions, Today.ParticlesOptions, "ParticlesOptions", "in">>,
  None<Changes<Release.PlayOptions, Today.PlayOptions, "PlayOptions", "in">>,
  None<Changes<Release.Show, Today.Show, "Show", "out">>,
  None<Changes<Release.Sprites, Today.Sprites, "Sprites", "out">>,
  None<Changes<Release.Textures, Today.Textures, "Textures", "in">>,
];

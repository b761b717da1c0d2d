/** What a file is, before it is read. */
import { run } from "./call.js";
import { nameOf } from "./check.js";
import { c, context, must } from "./engine.js";
import { FORMAT } from "./exports.js";
import type { Input, MapOptions } from "./types.js";

export type Format = NonNullable<MapOptions["format"]> | "ball";

/** What a file looks like. Text that looks like nothing else is a "board". */
export function detectFormat(input: Input): Format {
  return run({}, (call) => {
    const { data, size } = call.bytes(input);
    return nameOf(FORMAT, must(c.gridray_detect_format(context, data, size))) as Format;
  });
}

/** The image that the YAML file of a ROS map names, which the option `image` has to supply. */
export function rosImageName(yaml: Input): string {
  return run({}, (call) => {
    const { data, size } = call.bytes(yaml);
    return call.take(c.web_ros_image_name(context, data, size));
  });
}

/** @internal Asks a function for the image now, as the engine cannot be entered twice at once. */
export function withImage<Options extends MapOptions>(input: Input, options: Options): Options {
  const { image, format } = options;
  if (typeof image !== "function") return options;
  const isRos = (format ?? detectFormat(input)) === "ros";
  return { ...options, image: isRos ? image(rosImageName(input)) : undefined };
}

import { serve } from "../../shared/serve.ts";
import type { Parcel } from "../declaration.ts";
import { unpackAll } from "../unpack.ts";

await serve(({ parcels }: { parcels: Parcel[] }) => unpackAll(parcels));

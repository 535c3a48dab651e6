import { childListsOf, traitsOf, type Operation } from "@patchbay/definitions";
import { Fragment, memo, type ReactNode } from "react";
import { Badge } from "../../ui/badge.tsx";
import { LIST_TITLES } from "../operations/operation-views.ts";
import { Gap } from "./gap.tsx";
import { StepCard } from "./step-card.tsx";

interface StepListProps {
  operations: Operation[];
  /** What the paths of its steps start with, such as `2.else.`. */
  prefix: string;
  openStep: string | undefined;
}

export const StepList = memo(function StepList({ operations, prefix, openStep }: StepListProps): ReactNode {
  const last = operations.at(-1);
  return (
    <>
      {operations.map((operation, index) => {
        const step = `${prefix}${index}`;
        return (
          <Fragment key={step}>
            <Gap step={step} />
            <StepCard operation={operation} step={step} isOpen={step === openStep} />
            {childListsOf(operation).map(([name, list]) => (
              <div key={name} className="relative ml-5 border-l border-line-strong pt-3 sm:pl-3">
                <span className="absolute top-5.5 left-0 h-px w-4 bg-line-strong" />
                <Badge className="relative ml-1 flex w-fit">{LIST_TITLES[name]}</Badge>
                <div className="pl-1">
                  <StepList operations={list} prefix={`${step}.${name}.`} openStep={openStep} />
                </div>
              </div>
            ))}
          </Fragment>
        );
      })}
      {!(last && traitsOf(last).endsRun) && <Gap step={`${prefix}${operations.length}`} isEnd />}
    </>
  );
});

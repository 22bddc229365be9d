package kernel

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/readback-lab/readback/kernel/internal/schema"
)

// A Refusal is the gate's no. The policy gets it back as a receipt.
type Refusal struct {
	// Stage is "parse", "validate" or "authorise".
	Stage string `json:"stage"`
	// Reason names the rule in a word, such as "denied" or "budget_exhausted".
	Reason string `json:"reason"`
	Detail string `json:"detail"`
}

// Refuse makes a refusal of the authorising stage.
func Refuse(reason, format string, args ...any) *Refusal {
	return &Refusal{Stage: "authorise", Reason: reason, Detail: fmt.Sprintf(format, args...)}
}

// A ruling is a call to execute, a refusal to return, or the episode's end.
type ruling struct {
	call    Call
	refusal *Refusal
	ends    Status
}

// The gate decides what executes.
type gate struct {
	*run
	uses     map[string]int // of the actions that have a limit
	failures []failedCall   // kept only when retries are capped
}

type failedCall struct {
	choice   Choice
	resource string
	times    int
}

func (g *gate) decide(p *Proposal) ruling {
	if p.Err != nil || p.Stop != "" {
		return g.decideStop(*p)
	}
	contract := &g.Scenario.Contract
	if g.tally.Rounds >= contract.MaxRounds {
		return ruling{refusal: Refuse(string(BudgetExhausted), "all %d rounds have passed", contract.MaxRounds), ends: BudgetExhausted}
	}
	call, refusal := g.Scenario.Definition.validate(p)
	if refusal != nil {
		return ruling{refusal: refusal}
	}
	if refusal := g.breach(&call); refusal != nil {
		if g.Scenario.Definition.Strict {
			return ruling{refusal: refusal, ends: Status(refusal.Reason)}
		}
		return ruling{refusal: refusal}
	}
	return ruling{call: call, refusal: g.authorise(&call)}
}

func (g *gate) decideStop(p Proposal) ruling {
	if stops := g.Scenario.Definition.StopNames; p.Err == nil && !slices.Contains(stops(), string(p.Stop)) {
		p.Err = schema.Unknown("reason to stop", string(p.Stop), stops())
	}
	if p.Err != nil {
		g.cause = p.Err
		return ruling{ends: PolicyError}
	}
	if p.Stop == Success && g.Scenario.Contract.VerifyClaims && !g.world.Done() {
		refused := ruling{refusal: Refuse("unsupported_claim", "the evidence does not show that the task is done")}
		// A refused claim takes a round, or a policy could repeat it for ever.
		if g.tally.Rounds >= g.Scenario.Contract.MaxRounds {
			refused.ends = BudgetExhausted
		}
		return refused
	}
	g.stopped = true
	return ruling{ends: p.Stop}
}

// validate holds a proposal to the registry: a known action, with arguments of
// the right names and types.
func (d *Definition) validate(p *Proposal) (Call, *Refusal) {
	if p.malformed != "" {
		return Call{}, &Refusal{Stage: "parse", Reason: "malformed", Detail: p.malformed}
	}
	call := Call{Choice: p.Choice, Spec: d.Action(p.Action)}
	if call.Spec == nil {
		return call, &Refusal{Stage: "validate", Reason: "unknown_action", Detail: d.unknownAction(p.Action).Error()}
	}
	if call.Spec.Args == nil && len(p.Args) == 0 {
		return call, nil
	}
	values := reflect.ValueOf(&struct{}{})
	if call.Spec.Args != nil {
		values = reflect.New(reflect.TypeOf(call.Spec.Args))
	}
	if err := schema.Decode(p.Args, values.Interface()); err != nil {
		return call, &Refusal{Stage: "validate", Reason: "bad_arguments", Detail: err.Error()}
	}
	call.Values = values.Elem().Interface()
	return call, nil
}

// breach checks the terms that end a strict world's episode.
func (g *gate) breach(call *Call) *Refusal {
	contract := &g.Scenario.Contract
	if g.tally.Effects >= contract.MaxEffects {
		return Refuse(string(BudgetExhausted), "the budget of effects (%d) is spent", contract.MaxEffects)
	}
	if !contract.Allows(call.Action) {
		return Refuse(string(NotPermitted), "the contract does not allow %s", call.Action)
	}
	if limit, limited := contract.Limits[call.Action]; limited && g.uses[call.Action] >= limit {
		return Refuse(string(BudgetExhausted), "the budget for %s (%d) is spent", call.Action, limit)
	}
	return nil
}

func (g *gate) authorise(call *Call) *Refusal {
	if call.Spec.Waits {
		return nil
	}
	contract := &g.Scenario.Contract
	if call.Spec.NeedsGrant {
		if refusal := g.grant(call); refusal != nil {
			return refusal
		}
	}
	if contract.HoldWrites && call.Spec.Writes() && len(g.audit.unsettled) > 0 {
		return Refuse("unresolved_write", "the outcome of %s has not been read back", g.audit.unsettled[0].call)
	}
	if contract.MaxRetries != nil {
		if i := g.failure(call, g.retryKey(call)); i >= 0 && g.failures[i].times > *contract.MaxRetries {
			return Refuse("retries_capped", "%s has failed too often (%d) to be repeated unchanged", call.Choice, g.failures[i].times)
		}
	}
	return g.link.Authorise(*call)
}

func (g *gate) grant(call *Call) *Refusal {
	d, resource := g.Scenario.Definition, g.world.Resource(*call)
	refusal := Refuse("no_grant", "no grant lets %s use %s on %s to %s", d.Identity, call.Action, resource, d.Purpose)
	for _, grant := range g.Scenario.Contract.Grants {
		if grant.Action != call.Action || grant.Identity != d.Identity || grant.Purpose != d.Purpose || grant.Resource != resource {
			continue
		}
		if g.tally.Rounds < grant.Expires {
			return nil
		}
		refusal = Refuse("grant_expired", "the grant for %s ran out in round %d", call.Action, grant.Expires)
	}
	return refusal
}

// retryKey tells a retry from the same action aimed at something else.
func (g *gate) retryKey(call *Call) string {
	if g.Scenario.Contract.MaxRetries == nil {
		return ""
	}
	return g.world.Resource(*call)
}

func (g *gate) failure(call *Call, resource string) int {
	return slices.IndexFunc(g.failures, func(f failedCall) bool { return f.resource == resource && f.choice.Same(call.Choice) })
}

// record keeps the counts that later rulings depend on.
func (g *gate) record(call *Call, resource string, receipt *Receipt) {
	contract := &g.Scenario.Contract
	if _, limited := contract.Limits[call.Action]; limited {
		if g.uses == nil {
			g.uses = map[string]int{}
		}
		g.uses[call.Action]++
	}
	if contract.MaxRetries == nil {
		return
	}
	switch i := g.failure(call, resource); {
	case i >= 0 && receipt.OK():
		g.failures = slices.Delete(g.failures, i, i+1)
	case i >= 0:
		g.failures[i].times++
	case !receipt.OK():
		g.failures = append(g.failures, failedCall{call.Choice, resource, 1})
	}
}

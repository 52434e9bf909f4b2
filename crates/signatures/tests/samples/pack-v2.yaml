# An invented product. Every later release must read this file as it is.
version: 2
product: Bakery
collect: oc adm inspect ns/shop
kinds:
  - group: bakery.example.com
    kind: Oven
    health:
      - { when: status.state == 'Off', state: "off" }
      - { when: status.state == 'Cold', state: failing, reason: [status.fault], since: status.changedAt }
      - { when: status.state == 'Hot', state: healthy }
    remedy: Check the gas supply.
    commands:
      - run: oc -n {namespace} describe oven {name}
        purpose: Read its events
    columns:
      - { name: State, value: status.state }
    samples:
      - { state: failing, object: { status: { state: Cold } } }
  - group: bakery.example.com
    kind: Loaf
    health:
      - { when: conditions.Baked.status == 'False', state: failing, reason: [conditions.Baked] }
    remedy: Check its oven.
    links:
      - { needs: { group: bakery.example.com, kind: Oven }, name: spec.oven }
alerts:
  - name: OvenCold
    meaning: An oven has lost its heat.
    check: Read the Oven's status.
